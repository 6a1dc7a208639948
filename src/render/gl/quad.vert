// There are no vertex attributes. Vertex 4n + k is corner k of the nth quad in the order, and all about
// it is read from the tables of the display list: see `render/list.rs`.

uniform mat3 quad_to_device;
uniform mat3 quad_to_clip;
uniform vec2 quad_texel_sizes[4];
uniform highp usampler2D quad_table;
uniform highp usampler2D quad_offsets;
uniform highp usampler2D quad_order;

out vec2 quad_uv;
flat out vec4 quad_limits;
out vec4 quad_tint;
#ifdef GENERAL
flat out uint quad_source;
out vec2 quad_clip;
#endif
#ifdef MATERIAL
flat out vec4 quad_region;
flat out vec2 quad_size;
flat out vec4 quad_parameters;
out vec2 quad_position;
#endif

// A table is laid out in rows of 2,048 texels.
ivec2 place(int index) {
    return ivec2(index & 2047, index >> 11);
}

vec2 halves(uint word) {
    return vec2(word & 0xffffu, word >> 16);
}

void main() {
    uint entry = texelFetch(quad_order, place(gl_VertexID >> 2), 0).x;
    uint unit = entry >> 30;
    // A quad is five texels: its corners, then what they share.
    int first = int(entry & 0x3fffffffu) * 5;
    uvec4 corner = texelFetch(quad_table, place(first + (gl_VertexID & 3)), 0);
    uvec4 whole = texelFetch(quad_table, place(first + 4), 0);
    vec2 offset = uintBitsToFloat(texelFetch(quad_offsets, place(int(whole.z)), 0).xy);
    vec2 position = uintBitsToFloat(corner.xy) + offset;

    vec2 texel_size = quad_texel_sizes[unit];
    vec2 low = halves(whole.x);
    vec2 high = halves(whole.y);
    bool has_fractions = (whole.w >> 31) == 1u;
    vec2 texel = has_fractions ? mix(low, high, halves(corner.z) / 65535.0) : halves(corner.z);
    // Where a pixel lies exactly between two texels, drivers would round each their own way.
    quad_uv = (texel + 1.0 / 1024.0) * texel_size;
    // Stopping at the centres of the outer texels keeps their neighbours out of the filter.
    quad_limits = vec4(low + 0.5, high - 0.5) * texel_size.xyxy;
    quad_tint = vec4((uvec4(corner.w) >> uvec4(0u, 8u, 16u, 24u)) & 0xffu) / 255.0;
#ifdef GENERAL
    quad_source = unit;
    quad_clip = (quad_to_clip * vec3(position, 1.0)).xy;
#endif
#ifdef MATERIAL
    int shading = int(whole.w & 0x3fffffffu) * 5;
    quad_parameters = uintBitsToFloat(texelFetch(quad_table, place(shading), 0));
    vec4 to_local = uintBitsToFloat(texelFetch(quad_table, place(shading + 1), 0));
    vec2 origin = uintBitsToFloat(texelFetch(quad_table, place(shading + 2), 0).xy);
    quad_position = mat2(to_local) * (uintBitsToFloat(corner.xy) - origin);
    quad_size = high - low;
    quad_region = vec4(low, quad_size) * texel_size.xyxy;
#endif
    gl_Position = vec4((quad_to_device * vec3(position, 1.0)).xy, 0.0, 1.0);
}
