uniform vec4 color;

vec4 shade(vec2 uv) {
    // The flash goes over the tint, or coloured text would not turn white.
    vec4 own = picture(uv) * tint;
    tint = vec4(1.0);
    return mix(own, vec4(color.rgb, 1.0) * own.a, clamp(parameters.x, 0.0, 1.0) * color.a);
}
