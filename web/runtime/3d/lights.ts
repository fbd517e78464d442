// A view's lights.
import { AmbientLight, DirectionalLight, Group, PointLight, Quaternion, SpotLight, Vector3 } from 'three';
import { interpolate } from './cameras';
import type { Light } from './list';
import { colourOf } from './objects';

const CLASSES = { directional: DirectionalLight, point: PointLight, spot: SpotLight, ambient: AmbientLight };
type Lamp = InstanceType<(typeof CLASSES)[Light['type']]>;

/** A point light has six maps, and so each has this share of the pixels along its side. */
const CUBE_SHARE = 1 / 4;
/** How far a surface is taken to be off itself, in the shadow map's pixels, so that it does not shade itself. */
const BIAS_PIXELS = 1.5;

const [ahead, undo] = [new Vector3(), new Quaternion()];

function fitShadow(lamp: Exclude<Lamp, AmbientLight>, { range, reach, shadow_pixels }: Light): void {
  const { shadow } = lamp;
  const pixels = Math.ceil(shadow_pixels * (lamp instanceof PointLight ? CUBE_SHARE : 1));
  if (shadow.mapSize.x !== pixels) {
    shadow.dispose();
    shadow.map = null;
    shadow.mapSize.setScalar(pixels);
  }
  shadow.radius = 1.5;
  if (lamp instanceof DirectionalLight) {
    const pixel = (2 * range) / pixels;
    // Moving by whole pixels keeps the edges of shadows still.
    const place = lamp.position.applyQuaternion(undo.copy(lamp.quaternion).invert());
    place
      .divideScalar(pixel)
      .round()
      .multiplyScalar(pixel)
      .setZ(place.z + reach)
      .applyQuaternion(lamp.quaternion);
    Object.assign(shadow.camera, {
      left: -range,
      right: range,
      bottom: -range,
      top: range,
      near: 0,
      far: reach + range,
    });
    shadow.normalBias = BIAS_PIXELS * pixel;
  } else {
    Object.assign(shadow.camera, { near: reach / 500, far: reach });
    shadow.normalBias = (BIAS_PIXELS * reach) / 2 / pixels;
  }
  if (!(lamp instanceof PointLight)) shadow.camera.up.set(0, 1, 0).applyQuaternion(lamp.quaternion);
  shadow.camera.updateProjectionMatrix();
}

function setLamp(lamp: Lamp, light: Light, alpha: number): void {
  colourOf(light.tint, lamp.color);
  lamp.intensity = light.intensity;
  if (lamp instanceof AmbientLight) return;
  interpolate(lamp, light, alpha);
  if (!(lamp instanceof DirectionalLight)) lamp.distance = light.range;
  if (lamp instanceof SpotLight) Object.assign(lamp, { angle: light.cone / 2, penumbra: light.cone_softness });
  if ((lamp.castShadow = light.shadow_pixels > 0)) fitShadow(lamp, light);
  if (lamp instanceof PointLight) return;
  lamp.target.position.copy(lamp.position).add(ahead.set(0, 0, -1 - light.reach).applyQuaternion(lamp.quaternion));
  lamp.target.updateMatrixWorld();
}

export class Lights extends Group {
  /** By type, and by whether they cast shadows. */
  readonly #lamps = new Map<string, Lamp[]>();

  /** A change in the number of lights compiles every shader again, so a lamp with no shadow that goes is only dimmed. */
  set(lights: readonly Light[], alpha: number): void {
    const used = new Map<string, number>();
    for (const light of lights) {
      const key = `${light.type} ${String(light.shadow_pixels > 0)}`;
      const [lamps, index] = [this.#lamps.get(key) ?? [], used.get(key) ?? 0];
      const lamp = (lamps[index] ??= new CLASSES[light.type]());
      this.#lamps.set(key, lamps);
      used.set(key, index + 1);
      if (!lamp.parent) this.add(lamp);
      setLamp(lamp, light, alpha);
    }
    for (const [key, lamps] of this.#lamps) {
      const count = used.get(key) ?? 0;
      for (const lamp of lamps.slice(count)) lamp.intensity = 0;
      if (lamps[0]?.castShadow) for (const lamp of lamps.splice(count)) lamp.removeFromParent().dispose();
    }
  }
}
