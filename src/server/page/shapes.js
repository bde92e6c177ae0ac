// How each kind of thing looks. A painter draws in metres, with the thing at the origin.

/** @import { Thing, Vec } from "./protocol.js" */
/** @import { World } from "./world.js" */
/** @typedef {CanvasRenderingContext2D} Pen */

const LEAVES = ["#5f9e45", "#2f6b46", "#47823a", "#6aa84f", "#2d7554"];
const OUTLINE = "#16211799";
/** @type {Record<string, string>} */
const VOLUMES = {
  clean: "#4aa6cf",
  salty: "#2c6c86",
  dirty: "#7d8a5a",
  safezone: "#7fe0c3",
  clip: "#b78cf0",
  kill: "#f0564a",
  nav: "#e9e2b0",
  soil: "#6b4a2b",
  oil: "#25232b",
  plain: "#8a9a70",
};

/**
 * A hue that is always the same for a name.
 * @param {string} name
 */
export const hueOf = (name) => [...name].reduce((hue, letter) => (hue * 31 + letter.charCodeAt(0)) % 360, 7);

/**
 * @param {Pen} pen
 * @param {string} fill
 * @param {number} radius
 */
export function disc(pen, fill, radius, x = 0, y = 0) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fillStyle = fill;
  pen.fill();
}

/**
 * @param {Pen} pen
 * @param {string} fill
 * @param {Vec} size
 * @param {Vec | undefined} rotation
 */
export function box(pen, fill, [width, , depth], rotation, stroke = OUTLINE) {
  pen.rotate(((rotation?.[1] ?? 0) * Math.PI) / 180);
  Object.assign(pen, { fillStyle: fill, strokeStyle: stroke });
  pen.fillRect(-width / 2, -depth / 2, width, depth);
  pen.strokeRect(-width / 2, -depth / 2, width, depth);
}

/**
 * An arc that shows how much of something is left.
 * @param {Pen} pen
 * @param {number} radius
 * @param {number} share
 */
function gauge(pen, radius, share) {
  if (share >= 1) return;
  pen.beginPath();
  pen.arc(0, 0, radius, -Math.PI / 2, (share * 2 - 0.5) * Math.PI);
  Object.assign(pen, { lineWidth: 0.14, strokeStyle: share > 0.35 ? "#ffe08a" : "#ff8577" });
  pen.stroke();
}

/**
 * @param {Pen} pen
 * @param {string} colour
 * @param {number} radius
 * @param {number} seed
 */
function crown(pen, colour, radius, seed) {
  disc(pen, "#0c1a0f38", radius, radius * 0.3, radius * 0.3);
  pen.beginPath();
  for (let lobe = 0; lobe < 6; lobe++) {
    const [x, y] = [Math.cos(seed + lobe * 1.05) * radius * 0.5, Math.sin(seed + lobe * 1.05) * radius * 0.5];
    pen.moveTo(x + radius * 0.52, y);
    pen.arc(x, y, radius * 0.52, 0, 2 * Math.PI);
  }
  pen.fillStyle = colour;
  pen.fill();
  disc(pen, "#f4ffd026", radius * 0.55, -radius * 0.18, -radius * 0.18);
}

/**
 * @param {Pen} pen
 * @param {string} colour
 * @param {number} radius
 */
function stone(pen, colour, radius) {
  disc(pen, "#0c1a0f38", radius, radius * 0.2, radius * 0.2);
  disc(pen, colour, radius);
  disc(pen, "#ffffff30", radius * 0.55, -radius * 0.22, -radius * 0.22);
}

/**
 * The one colour of a resource seen from afar.
 * @param {Thing} thing
 */
export const leafColour = (thing) => (thing.health === 0 ? "#a58658" : LEAVES[(thing.asset ?? 0) % LEAVES.length]);

/** In the order that they are drawn. @type {Record<string, (pen: Pen, thing: Thing, world: World) => void>} */
export const PAINTERS = {
  volume(pen, thing, world) {
    if (thing.volume === "spawn") return disc(pen, "#ffffff55", 0.6);
    const colour =
      VOLUMES[
        (thing.volume === "water" ? thing.water_type : thing.volume === "ground" ? thing.material : thing.volume) ??
          "nav"
      ];
    box(
      pen,
      colour + (thing.volume === "water" || thing.volume === "ground" ? "c0" : "28"),
      world.sizeOf(thing),
      thing.rotation,
      colour,
    );
  },
  vehicle(pen, thing, world) {
    box(pen, "#a2503e", world.sizeOf(thing), thing.rotation);
  },
  solid(pen, thing, world) {
    if (thing.slot) pen.setLineDash([0.15, 0.12]);
    const fill = thing.slot ? "#ffe08a22" : world.isOverhead(thing) ? "#c9a8742e" : "#6d5640";
    box(
      pen,
      fill,
      world.sizeOf(thing),
      thing.rotation,
      thing.slot ? "#ffe08a" : world.isOverhead(thing) ? "#0000" : OUTLINE,
    );
  },
  water_object(pen, thing, world) {
    const radius = world.sizeOf(thing)[0] / 2;
    stone(pen, "#8d9296", radius);
    disc(pen, thing.amount && !thing.broken ? "#4d8fa8" : "#33302b", radius * 0.65);
  },
  barricade(pen, thing, world) {
    const { name = "", barricade } = world.assetOf(thing) ?? {};
    const tint = thing.owner === world.you?.account ? "#8fd4ff" : "#ff9d7a";
    const reach = { claim: world.info.rules.claim_radius, safezone: world.info.rules.safezone_radius }[
      barricade?.build ?? ""
    ];
    if (reach) {
      pen.strokeStyle = barricade?.build === "claim" ? tint : VOLUMES.safezone;
      disc(pen, `${pen.strokeStyle}14`, reach);
      pen.stroke();
    }
    box(pen, `hsl(${hueOf(name)} 35% 58%)`, world.sizeOf(thing), thing.rotation, thing.owner ? tint : OUTLINE);
    if (thing.amount) disc(pen, VOLUMES.clean, 0.28);
    gauge(pen, 0.9, (thing.health ?? 0) / (barricade?.health || 1));
  },
  node(pen, thing, world) {
    const { harvests = 1, tags = [] } = world.assetOf(thing) ?? {};
    const remaining = thing.remaining ?? 0;
    const radius = world.sizeOf(thing)[0] * (remaining === 0 ? 0.35 : remaining < harvests ? 0.7 : 0.95);
    if (tags.some((tag) => /stone|metal/.test(tag)))
      stone(pen, tags.includes("resource.metal") ? "#a87c62" : "#9aa0a6", radius);
    else
      crown(
        pen,
        remaining === 0 ? "#a58658" : tags.includes("resource.wood") ? "#d09a3c" : "#b9c46a",
        radius,
        thing.id,
      );
    for (let pip = 0; pip < Math.min(harvests, 8); pip++) {
      disc(
        pen,
        pip < remaining ? "#fff6d6" : "#00000055",
        0.1,
        (pip - (Math.min(harvests, 8) - 1) / 2) * 0.3,
        radius + 0.3,
      );
    }
  },
  resource(pen, thing, world) {
    const { forage, health = 1, tags = [] } = world.assetOf(thing) ?? {};
    const [width, height] = world.sizeOf(thing);
    if (thing.health === 0) {
      disc(pen, forage ? "#5c6b3c" : "#6d5034", width * 0.45);
      if (!forage) disc(pen, "#d3b27c", width * 0.3);
    } else if (forage) {
      crown(pen, "#3f7f47", 0.7, thing.id);
      for (let berry = 0; berry < 4; berry++)
        disc(pen, "#e8607a", 0.1, Math.cos(berry * 1.9) * 0.36, Math.sin(berry * 1.9) * 0.36);
    } else {
      if (tags.includes("rock")) stone(pen, "#868b90", width * 0.6);
      else crown(pen, leafColour(thing), width * 0.6 + Math.min(height, 12) * 0.11, thing.id);
      gauge(pen, width * 0.7, (thing.health ?? 0) / health);
    }
  },
  drop(pen, thing, world) {
    box(pen, `hsl(${hueOf(world.assetOf(thing)?.name ?? "")} 75% 72%)`, [0.34, 0, 0.34], [0, 45, 0]);
  },
  player(pen, thing, world) {
    disc(pen, "#0c1a0f50", 0.5, 0.12, 0.12);
    disc(pen, thing.id === world.player ? "#ffffff" : "#20291f", 0.52);
    disc(pen, thing.health === 0 ? "#777777" : `hsl(${hueOf(thing.name ?? "")} 75% 58%)`, 0.41);
    gauge(pen, 0.7, (thing.health ?? 0) / 100);
  },
};
