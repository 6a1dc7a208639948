// A band of light that sweeps across. Change it while the example runs.
uniform vec4 glint;

vec4 shade(vec2 uv) {
    vec4 own = picture(uv);
    vec2 pixel = floor(uv * size) / size;
    // Each entity's first parameter delays its band.
    float band = fract(time * 0.7 - parameters.x) * 4.0 - 1.0;
    float strength = 1.0 - smoothstep(0.1, 0.4, abs(pixel.x + pixel.y - band));
    return mix(own, vec4(glint.rgb, 1.0) * own.a, strength * 0.85);
}
