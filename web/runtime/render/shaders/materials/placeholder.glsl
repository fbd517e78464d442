// For a file that did not load or compile. What is under it still shows a little.
vec4 shade(vec2 uv) {
    vec4 colour = pixel(uv);
    ivec2 square = ivec2(gl_FragCoord.xy / 8.0);
    vec3 chequer = ((square.x + square.y) & 1) == 0 ? vec3(1.0, 0.0, 1.0) : vec3(0.2);
    return vec4(mix(colour.rgb, chequer * colour.a, 0.6), colour.a);
}
