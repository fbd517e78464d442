out vec3 direction;

void main() {
  vec2 spread = isOrthographic ? vec2(0.4) : 1.0 / vec2(projectionMatrix[0][0], projectionMatrix[1][1]);
  direction = vec3(position.xy * spread, -1) * mat3(viewMatrix);
  gl_Position = vec4(position.xy, 1, 1);
}
