// A server folder with something in it for each part of the operator's panel.

export const FILES = {
  "permissions.toml": "[groups.vip]\n[groups.staff]\n",
  "mods/axes/mod.toml": `
description = "Makes axes sharper"
[config]
# How many times the damage.
times = 3
loud = false
motto = "Timber"
rest = "5m"
gift = "apple"
mood = "calm"
[config.bonus]
birch = 1
[schema]
rest = { type = "duration", description = "The wait between two trees" }
gift = { type = "item" }
mood = { choices = ["calm", "wild"] }
`,
  "mods/axes/init.lua": `
storage.set("best/Ana", { trees = 12 })
storage.set("version", 2)
hooks.on("onDamageResourceRequested", function(e) e.damage *= config.times end)`,
  "mods/zebra.lua": "log.info('<b>stripes</b>')",
  "config/axes.toml": "# Tuned by hand.\ntimes = 2 # was 3\n",
};
