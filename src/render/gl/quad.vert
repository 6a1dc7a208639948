uniform mat3 world_to_device;
uniform mat3 world_to_clip;
uniform vec2 texel_sizes[4];

layout(location = 0) in vec2 position;
layout(location = 1) in vec2 texel;
layout(location = 2) in vec4 region;
layout(location = 3) in vec4 color;
layout(location = 4) in uint texture_index;

out vec2 uv;
flat out vec4 uv_limits;
flat out vec4 tint;
#ifdef GENERAL
flat out uint source;
out vec2 clip_position;
#endif

void main() {
    vec2 texel_size = texel_sizes[texture_index];
    uv = texel * texel_size;
    // Stopping at the centres of the outer texels keeps their neighbours out of the filter.
    uv_limits = (region + vec4(0.5, 0.5, -0.5, -0.5)) * texel_size.xyxy;
    tint = color;
#ifdef GENERAL
    source = texture_index;
    clip_position = (world_to_clip * vec3(position, 1.0)).xy;
#endif
    gl_Position = vec4((world_to_device * vec3(position, 1.0)).xy, 0.0, 1.0);
}
