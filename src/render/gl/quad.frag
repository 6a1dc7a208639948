// Every name here starts with `quad_`, so that a material's code can follow it.

uniform sampler2D quad_textures[4];

in vec2 quad_uv;
flat in vec4 quad_limits;
in vec4 quad_tint;
#ifdef GENERAL
flat in uint quad_source;
in vec2 quad_clip;
#endif

out vec4 quad_result;

// Samplers can be indexed only by constants.
#define QUAD_SAMPLE(from, at) ( \
    quad_source == 0u ? textureLod(from[0], at, 0.0) : \
    quad_source == 1u ? textureLod(from[1], at, 0.0) : \
    quad_source == 2u ? textureLod(from[2], at, 0.0) : textureLod(from[3], at, 0.0))

vec4 quad_read(vec2 at) {
    at = clamp(at, quad_limits.xy, quad_limits.zw);
#ifdef GENERAL
    return QUAD_SAMPLE(quad_textures, at);
#else
    return texture(quad_textures[0], at);
#endif
}

#if defined(MATERIAL)
uniform float quad_time;
// The image's corner and size within its texture.
flat in vec4 quad_region;
flat in vec2 quad_size;
flat in vec4 quad_parameters;
in vec2 quad_position;

#define time (quad_time)
vec2 size;
vec2 position;
vec4 parameters;
vec4 tint;

vec4 picture(vec2 uv) {
    return quad_read(quad_region.xy + uv * quad_region.zw);
}

vec4 shade(vec2 uv);

vec4 quad_color() {
    size = quad_size;
    position = quad_position;
    parameters = quad_parameters;
    tint = quad_tint;
    vec4 shaded = shade((quad_uv - quad_region.xy) / quad_region.zw);
    return shaded * tint;
}

#elif defined(NORMALS)
uniform sampler2D quad_normals[4];

// In the form that `materials/light.frag` reads.
vec4 quad_color() {
    // How the image lies on the screen, however it was turned or flipped. A normal map's green is up.
    vec2 right = vec2(dFdx(quad_uv.x), dFdy(quad_uv.x));
    vec2 up = -vec2(dFdx(quad_uv.y), dFdy(quad_uv.y));
    vec2 at = clamp(quad_uv, quad_limits.xy, quad_limits.zw);
    vec3 stored = QUAD_SAMPLE(quad_normals, at).rgb;
    vec2 own = stored.xy * 2.0 - 1.0;
    vec2 tilt = own.x * right / max(length(right), 1e-12) + own.y * up / max(length(up), 1e-12);
    return vec4(vec3(tilt * 0.5 + 0.5, 1.0) * stored.z, 1.0) * quad_read(quad_uv).a * quad_tint.a;
}

#else
vec4 quad_color() {
    return quad_read(quad_uv) * quad_tint;
}
#endif

void main() {
    quad_result = quad_color();
#ifdef GENERAL
    if (any(lessThan(quad_clip, vec2(0.0))) || any(greaterThanEqual(quad_clip, vec2(1.0)))) {
        discard;
    }
#endif
}
