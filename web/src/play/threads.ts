/** What the viewer asks for. More would leave little for drawing, and for the rest of the machine. */
export const THREADS = Math.min(4, navigator.hardwareConcurrency || 1);
