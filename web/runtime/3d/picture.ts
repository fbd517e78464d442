// What the views are drawn to. The canvas has no depth and one sample, as 2D wants, and may have served a 2D game before.
import { Camera, NoBlending, ShaderMaterial, SRGBColorSpace, WebGLRenderTarget, type WebGLRenderer } from 'three';
import { coveringMesh, dispose } from './objects';
import fragmentShader from './shaders/copy.frag?raw';
import vertexShader from './shaders/copy.vert?raw';

const SAMPLES = 4;

export class Picture {
  // With this flag three.js tone-maps and encodes in each shader, and so blends and fogs just as it does on a canvas.
  readonly target = Object.assign(
    new WebGLRenderTarget(1, 1, { colorSpace: SRGBColorSpace, internalFormat: 'RGBA8', resolveDepthBuffer: false }),
    { isXRRenderTarget: true },
  );
  readonly #camera = new Camera();
  readonly #copy = coveringMesh(
    new ShaderMaterial({
      uniforms: { picture: { value: this.target.texture } },
      vertexShader,
      fragmentShader,
      blending: NoBlending,
      depthTest: false,
    }),
  );

  fit(width: number, height: number, antialias: boolean): void {
    const samples = antialias ? SAMPLES : 0;
    if (samples !== this.target.samples) this.target.dispose();
    this.target.samples = samples;
    this.target.setSize(width, height);
  }

  /** Draws to this rectangle from now on. */
  open(renderer: WebGLRenderer, ...area: [left: number, bottom: number, width: number, height: number]): void {
    this.target.viewport.set(...area);
    this.target.scissor.set(...area);
    this.target.scissorTest = true;
    renderer.setRenderTarget(this.target);
  }

  copyToCanvas(renderer: WebGLRenderer): void {
    renderer.setRenderTarget(null);
    renderer.setViewport(0, 0, this.target.width, this.target.height);
    renderer.render(this.#copy, this.#camera);
  }

  free(): void {
    this.target.dispose();
    dispose(this.#copy);
  }
}
