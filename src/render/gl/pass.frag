uniform sampler2D pass_source;
// What may be read, and all of the group: left, bottom, right and top in pixels.
uniform vec4 pass_region;
uniform vec4 pass_bounds;
uniform vec4 pass_a;
uniform vec4 pass_b;
uniform mat4 pass_matrix;

out vec4 pass_result;

vec4 pass_read(vec2 pixel) {
    vec2 at = clamp(pixel, pass_region.xy + 0.5, pass_region.zw - 0.5);
    return textureLod(pass_source, at / vec2(textureSize(pass_source, 0)), 0.0);
}

// From 0 at the top left of the group to 1 at its bottom right.
vec2 pass_uv() {
    return (gl_FragCoord.xy - pass_bounds.xw) / (pass_bounds.zy - pass_bounds.xw);
}

#if defined(COMPOSITE)
// a: the matrix's constants. b.x: opacity. b.y: the margin of the source.
void main() {
    vec4 color = pass_read(gl_FragCoord.xy + pass_b.y);
    if (color.a > 0.0) {
        color = clamp(pass_matrix * vec4(color.rgb / color.a, color.a) + pass_a, 0.0, 1.0);
        color.rgb *= color.a;
    }
    pass_result = color * pass_b.x;
}

#elif defined(BLUR)
// a.xy: the step between samples. a.z: the deviation, in steps.
void main() {
    int reach = int(ceil(pass_a.z * 3.0));
    vec4 sum = vec4(0.0);
    float weights = 0.0;
    for (int i = -reach; i <= reach; i++) {
        float weight = exp(-0.5 * float(i * i) / (pass_a.z * pass_a.z));
        sum += pass_read(gl_FragCoord.xy + pass_a.xy * float(i)) * weight;
        weights += weight;
    }
    pass_result = sum / weights;
}

#elif defined(OUTLINE)
// a: the colour. b.x: the width.
void main() {
    vec4 own = pass_read(gl_FragCoord.xy);
    float near = own.a;
    float rings = min(ceil(pass_b.x / 2.0), 4.0);
    for (float ring = 1.0; ring <= rings && near < 1.0; ring++) {
        for (float spoke = 0.0; spoke < 16.0; spoke++) {
            float angle = spoke * 0.39269908;
            vec2 offset = vec2(cos(angle), sin(angle)) * pass_b.x * ring / rings;
            near = max(near, pass_read(gl_FragCoord.xy + offset).a);
        }
    }
    pass_result = own + pass_a * near * (1.0 - own.a);
}

#elif defined(SHRINK)
// a.xy: the corner of what is written. a.zw: texels to a pixel, from 1 to 2.
// Where to sample, for the mean of a span of at most one texel that starts at `from`.
vec2 pass_mean_at(vec2 from, vec2 span) {
    vec2 first = floor(from);
    return first + 0.5 + max(from + span - first - 1.0, 0.0) / span;
}

// The exact mean of the texels under this pixel, a quarter at a time.
void main() {
    vec2 span = pass_a.zw / 2.0;
    vec2 from = (gl_FragCoord.xy - 0.5 - pass_a.xy) * pass_a.zw;
    vec2 low = pass_mean_at(from, span);
    vec2 high = pass_mean_at(from + span, span);
    vec4 sum = pass_read(low) + pass_read(high);
    pass_result = (sum + pass_read(vec2(low.x, high.y)) + pass_read(vec2(high.x, low.y))) / 4.0;
}

#elif defined(TRANSITION)
// Draws what is left of the old picture. a.x: progress. a.y: the style. b: the style's argument.
void main() {
    vec4 old = pass_read(gl_FragCoord.xy);
    vec2 size = pass_bounds.zw - pass_bounds.xy;
    vec2 uv = pass_uv();
    float progress = pass_a.x;
    // When this pixel changes, from 0 to 1.
    float turn;
    if (pass_a.y == 0.0) {
        pass_result = old * (1.0 - progress);
        return;
    } else if (pass_a.y == 1.0) {
        pass_result = progress < 0.5 ? mix(old, pass_b, progress * 2.0) : pass_b * (2.0 - progress * 2.0);
        return;
    } else if (pass_a.y == 2.0) {
        turn = 0.5 + dot(uv - 0.5, pass_b.xy) / max(abs(pass_b.x) + abs(pass_b.y), 1e-6);
    } else if (pass_a.y == 3.0) {
        turn = length((uv - pass_b.xy) * size) / length(max(pass_b.xy, 1.0 - pass_b.xy) * size);
    } else {
        uvec2 cell = uvec2(uv * size / size.y * 45.0);
        uint hash = cell.x * 1664525u + cell.y * 22695477u;
        hash = (hash ^ (hash >> 15)) * 2246822519u;
        turn = float((hash ^ (hash >> 13)) & 1023u) / 1023.0;
    }
    const float SOFTNESS = 0.04;
    pass_result = old * clamp((turn - progress * (1.0 + SOFTNESS)) / SOFTNESS + 1.0, 0.0, 1.0);
}

#else
// The game's own shader follows.
uniform float pass_time;
#define parameters pass_a
#define time (pass_time)
#define size (pass_b.yz)

vec4 picture(vec2 uv) {
    return pass_read(mix(pass_bounds.xw, pass_bounds.zy, uv));
}

vec4 shade(vec2 uv);

void main() {
    pass_result = shade(pass_uv());
}
#endif
