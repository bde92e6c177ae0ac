# Modgrove's globals, for selene. Their members are left to the type checker.
base: luau
globals:
  afterEach: { any: true }
  assets: { any: true }
  beforeEach: { any: true }
  cluster: { any: true }
  commands: { any: true }
  config: { any: true }
  describe: { any: true }
  expect: { any: true }
  hooks: { any: true }
  http: { any: true }
  json: { any: true }
  lang: { any: true }
  loadstring: { any: true }
  log: { any: true }
  minetest: { any: true }
  mods: { any: true }
  os.date: { args: [{ type: "...", required: false }] }
  permissions: { any: true }
  storage: { any: true }
  task: { any: true }
  test: { any: true }
  timers: { any: true }
  vector: { any: true }
  world: { any: true }
  # Tests assert on actions, which give their own message.
  assert: { args: [{ type: any }, { type: "...", required: false }] }
