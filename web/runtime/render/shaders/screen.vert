// One triangle covers the pass, and the other nothing.
void main() {
    take_parameters(0u);
    gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0);
}
