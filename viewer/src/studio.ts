import type { Camera } from "./camera";
import type { Colors } from "./colors";
import type { Forms } from "./forms";
import type { Painter } from "./painter";
import type { Planes } from "./planes";
import type { Recording } from "./recording";
import type { Toggles } from "./toggles";

/** What every layer of the picture paints from, and with. */
export interface Studio {
  recording: Recording;
  forms: Forms;
  colors: Colors;
  toggles: Toggles;
  camera: Camera;
  painter: Painter;
  planes: Planes;
}
