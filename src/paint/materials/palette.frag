uniform sampler2D palette;

vec4 shade(vec2 uv) {
    vec4 own = picture(uv);
    ivec2 count = textureSize(palette, 0);
    int row = clamp(int(parameters.x + 0.5), 0, count.y - 1);
    for (int column = 0; column < min(count.x, 256); column++) {
        vec4 usual = texelFetch(palette, ivec2(column, 0), 0);
        if (usual.a > 0.0 && all(lessThan(abs(usual.rgb * own.a - own.rgb), vec3(1.0 / 255.0)))) {
            return texelFetch(palette, ivec2(column, row), 0) * own.a;
        }
    }
    return own;
}
