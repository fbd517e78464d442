uniform sampler2D picture;

void main() {
  gl_FragColor = vec4(texelFetch(picture, ivec2(gl_FragCoord.xy), 0).rgb, 1);
}
