void main() {
  gl_Position = vec4(position.xy, 0, 1);
}
