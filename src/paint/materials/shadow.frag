// The share of a light at the origin that an edge hides. The light's radius is the unit.
// parameters.xy and parameters.zw: the edge's ends, clockwise.

// Where the line from here through a point meets the light, from -1 to 1 across it.
float across_light(vec2 point) {
    vec2 way = point - position;
    float ahead = max(dot(way, -position), 1e-6);
    float aside = position.x * way.y - position.y * way.x;
    return clamp(aside * length(position) / ahead, -1.0, 1.0);
}

vec4 shade(vec2 uv) {
    vec2 from = parameters.xy - position;
    vec2 to = parameters.zw - position;
    bool is_behind = from.x * to.y - from.y * to.x < 0.0;
    float share = smoothstep(-1.0, 1.0, across_light(parameters.zw)) - smoothstep(-1.0, 1.0, across_light(parameters.xy));
    // With no alpha, the shares of neighbouring edges add up.
    return vec4(vec3(is_behind ? max(share, 0.0) : 0.0), 0.0);
}
