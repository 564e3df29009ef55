// Saves the view as a picture or as a short clip. Both are made in the browser, and nothing is sent to the site.

import { FONT, INK, rgba } from "./paints.js";
import { canvasOf } from "./pixels.js";

const PICTURE_WIDTH = 2000;
const VIDEO_TYPES = ["video/mp4;codecs=avc1.42E028", "video/webm;codecs=vp8", "video/mp4", "video/webm"];

export const videoType = () => VIDEO_TYPES.find((type) => window.MediaRecorder?.isTypeSupported(type));

export async function savePicture(theatre, name, caption) {
  const { width, height } = theatre.screen;
  const density = Math.min(3, PICTURE_WIDTH / Math.max(width, height));
  const [canvas, context] = canvasOf(Math.floor(width * density), Math.floor(height * density));
  theatre.paintOn(context, density);
  sign(context, height, caption);
  download(await new Promise((made) => canvas.toBlob(made, "image/png")), `${name}.png`);
}

// Records the canvas for as long as `play` takes. `caption` is asked for its words at every picture.
export async function saveClip(theatre, name, caption, play) {
  const [type, parts] = [videoType(), []];
  const stream = theatre.canvas.captureStream(30);
  const recorder = new MediaRecorder(stream, { mimeType: type, videoBitsPerSecond: 5e6 });
  const signing = new AbortController();
  theatre.addEventListener("painted", () => sign(theatre.context, theatre.screen.height, caption()), { signal: signing.signal });
  recorder.addEventListener("dataavailable", ({ data }) => parts.push(data));
  const stopped = new Promise((done) => recorder.addEventListener("stop", done));
  try {
    recorder.start();
    await play();
    recorder.stop();
    await stopped;
  } finally {
    signing.abort();
    for (const track of stream.getTracks()) track.stop();
    theatre.wake();
  }
  const clip = new Blob(parts, { type: type.split(";")[0] });
  if (!clip.size) throw new Error("The browser recorded nothing.");
  download(clip, `${name}.${clip.type.split("/")[1]}`);
}

function sign(context, height, caption) {
  Object.assign(context, { font: `700 12px ${FONT}`, textAlign: "left", strokeStyle: "#0c141bb0", lineWidth: 3, fillStyle: rgba(INK) });
  context.strokeText(caption, 12, height - 12);
  context.fillText(caption, 12, height - 12);
}

function download(blob, name) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}
