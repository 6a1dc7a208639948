uniform vec4 edge;
uniform float blot;

const float EDGE_WIDTH = 0.08;

float random(vec2 corner) {
    uvec2 cell = uvec2(ivec2(corner) + 32768);
    uint hash = cell.x * 1664525u + cell.y * 22695477u;
    hash = (hash ^ (hash >> 15)) * 2246822519u;
    return float((hash ^ (hash >> 13)) & 1023u) / 1024.0;
}

float smooth_noise(vec2 at) {
    vec2 corner = floor(at);
    vec2 share = smoothstep(0.0, 1.0, at - corner);
    float top = mix(random(corner), random(corner + vec2(1.0, 0.0)), share.x);
    float bottom = mix(random(corner + vec2(0.0, 1.0)), random(corner + 1.0), share.x);
    return mix(top, bottom, share.y);
}

vec4 shade(vec2 uv) {
    vec4 own = picture(uv) * tint;
    tint = vec4(1.0);
    // Whole units keep the blots as coarse as pixel art is.
    float left = smooth_noise(floor(position) / max(blot, 0.01)) + EDGE_WIDTH - parameters.x * (1.0 + EDGE_WIDTH);
    if (left < 0.0) {
        return vec4(0.0);
    }
    return left < EDGE_WIDTH ? mix(own, vec4(edge.rgb, 1.0) * own.a, edge.a) : own;
}
