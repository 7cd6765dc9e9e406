// Ways of looking at RGBA. They start from the raw texels, since a canvas loses the colour under alpha 0.

/** @typedef {'rgba' | 'rgb' | 'r' | 'g' | 'b' | 'a'} Channels */

/**
 * @param {ImageData} picture
 * @param {Channels} channels
 */
export function withChannels(picture, channels) {
  if (channels === 'rgba') return picture;
  const [red, green, blue] = [...channels.padEnd(3, channels)].map((letter) => 'rgba'.indexOf(letter));
  const from = picture.data;
  const to = new Uint8ClampedArray(from.length);
  for (let at = 0; at < from.length; at += 4) {
    to[at] = from[at + red];
    to[at + 1] = from[at + green];
    to[at + 2] = from[at + blue];
    to[at + 3] = 255;
  }
  return new ImageData(to, picture.width, picture.height);
}
