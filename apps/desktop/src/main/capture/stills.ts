// Marks are made on stills of the displays, taken while no overlay shows, so an overlay cannot be in a crop.
import { type Box, overlap, type Screen, toPixels } from "@debrief/capture";
import { type Display, desktopCapturer, type NativeImage, nativeImage, screen, systemPreferences } from "electron";

export interface Still extends Screen {
  image: NativeImage;
  /** Where its display is on the desktop, in points. */
  bounds: Box;
}

export const onWayland = process.platform === "linux" && process.env.XDG_SESSION_TYPE === "wayland";

async function photograph(display: Display, index: number) {
  const { width, height } = toPixels({ x: 0, y: 0, ...display.size }, display.scaleFactor);
  const sources = await desktopCapturer.getSources({ types: ["screen"], thumbnailSize: { width, height } });
  // Some X11 servers, and Wayland's portal, do not say which display a source is.
  const named = sources.some(({ display_id }) => display_id);
  return (named ? sources.find(({ display_id }) => display_id === String(display.id)) : sources[index])?.thumbnail;
}

function blank(image: NativeImage, box: Box) {
  const size = image.getSize();
  const area = overlap(box, { x: 0, y: 0, ...size });
  if (!area) return image;
  const pixels = image.toBitmap();
  for (let y = area.y; y < area.y + area.height; y++) {
    const start = (y * size.width + area.x) * 4;
    pixels.fill(Buffer.of(128, 128, 128, 255), start, start + area.width * 4);
  }
  return nativeImage.createFromBitmap(pixels, size);
}

/** One for each display that may be seen. `bar` is where the recording bar shows, which is blanked. */
export async function takeStills(bar?: Box): Promise<Still[]> {
  const stills: Still[] = [];
  // Wayland's portal asks the user which one screen to share.
  for (const [index, display] of (onWayland ? [screen.getPrimaryDisplay()] : screen.getAllDisplays()).entries()) {
    const image = await photograph(display, index).catch(() => undefined);
    if (!image || image.isEmpty()) continue;
    const { bounds } = display;
    const scale = image.getSize().width / bounds.width;
    const hidden = bar && toPixels({ ...bar, x: bar.x - bounds.x, y: bar.y - bounds.y }, scale);
    stills.push({ image: hidden ? blank(image, hidden) : image, ...image.getSize(), scale, bounds });
  }
  // Without permission macOS gives the bare wallpaper. It is asked last, since trying is what makes it ask the user.
  return process.platform === "darwin" && systemPreferences.getMediaAccessStatus("screen") !== "granted" ? [] : stills;
}
