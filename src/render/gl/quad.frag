uniform sampler2D textures[4];

in vec2 uv;
flat in vec4 uv_limits;
in vec4 tint;
#ifdef GENERAL
flat in uint source;
in vec2 clip_position;
#endif

out vec4 result;

void main() {
    vec2 at = clamp(uv, uv_limits.xy, uv_limits.zw);
#ifdef GENERAL
    if (any(lessThan(clip_position, vec2(0.0))) || any(greaterThanEqual(clip_position, vec2(1.0)))) {
        discard;
    }
    // Samplers can be indexed only by constants.
    vec4 texel;
    if (source == 0u) {
        texel = textureLod(textures[0], at, 0.0);
    } else if (source == 1u) {
        texel = textureLod(textures[1], at, 0.0);
    } else if (source == 2u) {
        texel = textureLod(textures[2], at, 0.0);
    } else {
        texel = textureLod(textures[3], at, 0.0);
    }
    result = texel * tint;
#else
    result = texture(textures[0], at) * tint;
#endif
}
