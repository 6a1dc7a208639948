// parameters.x: the radius. parameters.y: the height.
// Red and green are a normal in the window's axes, times blue, which says how far there is one.
uniform sampler2D light_normals;

vec4 shade(vec2 uv) {
    float place = length(position) / parameters.x;
    float fade = max(1.0 - place * place, 0.0);
    vec2 toward = inverse(mat2(dFdx(position), dFdy(position))) * -position;
    float relief = 1.0;
    if (parameters.y > 0.0) {
        vec3 stored = texelFetch(light_normals, ivec2(gl_FragCoord.xy), 0).rgb;
        vec2 tilt = stored.xy / max(stored.z, 0.01) * 2.0 - 1.0;
        toward *= length(position) / max(length(toward), 1e-6) / parameters.y;
        // Lambert's law, scaled so that what is flat is as bright as with no normal map.
        float facing = dot(tilt, toward) + sqrt(max(1.0 - dot(tilt, tilt), 0.0));
        relief = mix(1.0, clamp(facing, 0.0, 2.0), stored.z);
    }
    return vec4(fade * fade * relief);
}
