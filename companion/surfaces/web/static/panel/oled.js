// The display: the very pixels that went down the bus, a bit each.

const LIT = [214, 240, 255, 255];
// An OLED at its lowest contrast is dim, not dark.
const DIMMEST = 0.35;

export function oled(canvas) {
  const { width, height } = canvas;
  const context = canvas.getContext("2d");

  // A whole number of the screen's pixels to each of ours, or strokes come out uneven.
  function fit() {
    const room = canvas.parentElement.clientWidth * devicePixelRatio;
    const scale = Math.max(1, Math.floor(room / width));
    canvas.style.scale = scale / devicePixelRatio; // a width would be rounded
  }
  new ResizeObserver(fit).observe(canvas.parentElement);
  addEventListener("resize", fit);
  fit();

  return {
    show({ pixels, contrast }) {
      const bytes = atob(pixels);
      const image = context.createImageData(width, height);
      for (let at = 0; at < width * height; at++) {
        if (bytes.charCodeAt(at >> 3) & (0x80 >> (at & 7))) image.data.set(LIT, 4 * at);
      }
      context.putImageData(image, 0, 0);
      canvas.style.opacity = DIMMEST + (1 - DIMMEST) * Math.sqrt(contrast / 255);
    },
    clear: () => context.clearRect(0, 0, width, height),
  };
}
