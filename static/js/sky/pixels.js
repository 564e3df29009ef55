// Pictures as arrays of pixels. A pixel is one number, with red in its lowest byte, as on every machine that runs a browser.

export function canvasOf(width, height, options) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return [canvas, canvas.getContext("2d", options)];
}

export async function loadPicture(address) {
  const picture = Object.assign(new Image(), { src: address });
  await picture.decode();
  return picture;
}

export const pixelsOf = (context) => new Int32Array(context.getImageData(0, 0, context.canvas.width, context.canvas.height).data.buffer);

export const pixel = (red, green, blue) => (255 << 24) | (blue << 16) | (green << 8) | red;

// Mixes two pixels, by a share from 0 to 256. Red and blue are mixed in one multiplication.
export function blend(from, to, share) {
  const redAndBlue = ((Math.imul(from & 0xff00ff, 256 - share) + Math.imul(to & 0xff00ff, share)) >>> 8) & 0xff00ff;
  return (255 << 24) | redAndBlue | (((Math.imul(from & 0xff00, 256 - share) + Math.imul(to & 0xff00, share)) >>> 8) & 0xff00);
}
