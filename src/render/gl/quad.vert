// There are no vertex attributes. Vertex 4n + k is corner k of the nth quad in the order, and all about
// it is read from the tables of the display list: see `render/list.rs`.

uniform mat3 world_to_device;
uniform mat3 world_to_clip;
uniform vec2 texel_sizes[4];
uniform highp usampler2D quads;
uniform highp usampler2D offsets;
uniform highp usampler2D order;

out vec2 uv;
flat out vec4 uv_limits;
out vec4 tint;
#ifdef GENERAL
flat out uint source;
out vec2 clip_position;
#endif

// A table is laid out in rows of 2,048 texels.
ivec2 place(int index) {
    return ivec2(index & 2047, index >> 11);
}

vec2 halves(uint word) {
    return vec2(word & 0xffffu, word >> 16);
}

void main() {
    uint entry = texelFetch(order, place(gl_VertexID >> 2), 0).x;
    uint unit = entry >> 30;
    // A quad is five texels: its corners, then what they share.
    int first = int(entry & 0x3fffffffu) * 5;
    uvec4 corner = texelFetch(quads, place(first + (gl_VertexID & 3)), 0);
    uvec4 whole = texelFetch(quads, place(first + 4), 0);
    vec2 offset = uintBitsToFloat(texelFetch(offsets, place(int(whole.z)), 0).xy);
    vec2 position = uintBitsToFloat(corner.xy) + offset;

    vec2 texel_size = texel_sizes[unit];
    // Where a pixel lies exactly between two texels, drivers would round each their own way.
    uv = (halves(corner.z) + 1.0 / 1024.0) * texel_size;
    // Stopping at the centres of the outer texels keeps their neighbours out of the filter.
    uv_limits = vec4(halves(whole.x) + 0.5, halves(whole.y) - 0.5) * texel_size.xyxy;
    tint = vec4((uvec4(corner.w) >> uvec4(0u, 8u, 16u, 24u)) & 0xffu) / 255.0;
#ifdef GENERAL
    source = unit;
    clip_position = (world_to_clip * vec3(position, 1.0)).xy;
#endif
    gl_Position = vec4((world_to_device * vec3(position, 1.0)).xy, 0.0, 1.0);
}
