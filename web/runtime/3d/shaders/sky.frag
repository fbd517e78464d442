#include <common>
uniform vec3 sky, horizon, ground, sun, sunlight;
uniform sampler2D panorama;
uniform bool pictured;
in vec3 direction;

void main() {
  vec3 way = normalize(direction);
  vec3 colour = mix(horizon, way.y > 0.0 ? sky : ground, 1.0 - exp(-5.0 * abs(way.y)));
  float facing = max(dot(way, sun), 0.0);
  float glow = 0.1 * pow(facing, 12.0) + 0.25 * pow(facing, 200.0) + 2.0 * smoothstep(0.99975, 0.9999, facing);
  // What fog hides has the horizon's colour, so the glow ends above it.
  colour += sunlight * glow * smoothstep(0.0, 0.08, way.y);
  vec2 at = equirectUv(way);
  gl_FragColor = vec4(pictured ? texture2D(panorama, vec2(at.x, 1.0 - at.y)).rgb : colour, 1);
#include <colorspace_fragment>
  gl_FragColor.rgb += (rand(gl_FragCoord.xy) - 0.5) / 255.0;
}
