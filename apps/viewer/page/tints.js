// Colours a PLT, with a choice for each of its layers. It only changes the picture on the screen.

import {catalogue} from './catalogue.js';
import {byId, clamp, fill, make, note} from './dom.js';
import {getPictures} from './server.js';
import {state, update} from './state.js';

const shades = 256;

/** @param {PltLayer} layer A colour number if the layer's palette is open, or else #rrggbb. */
const choiceFor = ({name}) => state.tint.find((tint) => tint.startsWith(`${name}=`))?.slice(name.length + 1);

/** @type {(layer: PltLayer, choice: string) => void} */
const choose = ({name}, choice) =>
  update({tint: [...state.tint.filter((tint) => !tint.startsWith(`${name}=`)), `${name}=${choice}`]});

/** @param {PltLayer} layer */
const colourOf = (layer) => choiceFor(layer)?.match(/^#[\da-f]{6}$/)?.[0] ?? layer.colour;

/** @type {(layer: PltLayer, palette: ImageData) => number} */
const numberOf = (layer, palette) => clamp(Math.floor(Number(choiceFor(layer))) || 0, 0, palette.height - 1);

/**
 * The RGBA of each shade.
 * @param {PltLayer} layer
 * @param {ImageData | undefined} palette
 */
function rampOf(layer, palette) {
  if (palette) return palette.data.subarray(numberOf(layer, palette) * shades * 4).slice(0, shades * 4);
  const colour = [1, 3, 5].map((at) => parseInt(colourOf(layer).slice(at, at + 2), 16));
  return Uint8ClampedArray.from({length: shades * 4}, (_, at) => {
    const shade = at >> 2;
    return at % 4 < 3 ? (colour[at % 4] * shade) / 255 : layer.has_hole && shade === 255 ? 0 : 255;
  });
}

export class Tints {
  #layers;
  #palettes;

  /**
   * @param {PltLayer[]} layers Those that the PLT uses.
   * @param {(ImageData | undefined)[]} palettes
   */
  constructor(layers, palettes) {
    this.#layers = layers;
    this.#palettes = palettes;
  }

  /** @param {PltLayer[]} layers The palettes are BioWare's art, so they come from what is open or installed. */
  static async load(layers) {
    return new Tints(layers, await Promise.all(layers.map(async ({palette}) => {
      const [texels] = await getPictures('palette', {listing: catalogue.listing.serial, name: palette}).catch(() => []);
      return typeof texels === 'object' && texels.width === shades ? texels : undefined;
    })));
  }

  /** @param {ImageData} stored Red is the shade, and green the layer. */
  apply({data, width, height}) {
    /** @type {Uint32Array[]} */
    const ramps = [];
    this.#layers.forEach((layer, index) => {
      ramps[layer.number] = new Uint32Array(rampOf(layer, this.#palettes[index]).buffer);
    });
    const texels = new Uint32Array(width * height).map((_, at) => ramps[data[4 * at + 1]][data[4 * at]]);
    return new ImageData(new Uint8ClampedArray(texels.buffer), width, height);
  }

  showControls() {
    const rows = this.#layers.flatMap((layer, index) => {
      const palette = this.#palettes[index];
      const input = make('input', palette
        ? {type: 'number', min: '0', max: String(palette.height - 1), value: String(numberOf(layer, palette))}
        : {type: 'color', value: colourOf(layer)});
      Object.assign(input, {id: `tint-${layer.name}`, oninput: () => choose(layer, input.value)});
      return [make('label', {htmlFor: input.id}, layer.name), input];
    });
    const missing = [...new Set(this.#layers.filter((_, index) => !this.#palettes[index]).map(({palette}) => palette))];
    fill(byId('tints'), make('h2', {}, 'Layer colours'), make('div', {className: 'form'}, ...rows),
      missing.length > 0 &&
        note(`These colours are made up: neither what is open nor an installed NWN has ${missing.join(', ')}.`));
  }
}
