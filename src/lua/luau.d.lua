-- What Luau adds to Lua 5.1.

--- A position or direction. It cannot be changed; make a new one.
---@class vector
---@field x number
---@field y number
---@field z number
---@operator add(vector): vector
---@operator sub(vector): vector
---@operator mul(number|vector): vector
---@operator div(number|vector): vector
---@operator idiv(number|vector): vector
---@operator unm: vector

---@class luau.vector
---@field create fun(x: number, y: number, z: number): vector
---@field magnitude fun(v: vector): number
---@field normalize fun(v: vector): vector
---@field dot fun(a: vector, b: vector): number
---@field cross fun(a: vector, b: vector): vector
---@field angle fun(a: vector, b: vector, axis?: vector): number
---@field floor fun(v: vector): vector
---@field ceil fun(v: vector): vector
---@field abs fun(v: vector): vector
---@field min fun(...: vector): vector
---@field max fun(...: vector): vector
---@field clamp fun(v: vector, min: vector, max: vector): vector
---@field sign fun(v: vector): vector
---@field lerp fun(a: vector, b: vector, t: number): vector
---@field zero vector
---@field one vector
vector = {}

---@type table<string, fun(...: integer): integer>
bit32 = {}
---@type table<string, function>
buffer = {}
---@type table<string, any>
integer = {}
---@type table<string, any>
utf8 = {}

---@type fun(value: any): string
typeof = nil
---@type fun(x: number, min: number, max: number): number
math.clamp = nil
---@type fun(x: number): integer
math.round = nil
---@type fun(x: number): integer
math.sign = nil
---@type fun(a: number, b: number, t: number): number
math.lerp = nil
---@type fun(x: number, fromLow: number, fromHigh: number, toLow: number, toHigh: number): number
math.map = nil
---@type fun(x: number, y?: number, z?: number): number
math.noise = nil
---@type fun(x: number): boolean
math.isnan = nil
---@type fun(x: number): boolean
math.isinf = nil
---@type fun(x: number): boolean
math.isfinite = nil
---@type number
math.e = nil
---@type number
math.nan = nil
---@type number
math.phi = nil
---@type number
math.sqrt2 = nil
---@type number
math.tau = nil
---@type fun(format: string, ...: any): string
string.pack = nil
---@type fun(format: string): integer
string.packsize = nil
---@type fun(format: string, packed: string, start?: integer): ...
string.unpack = nil
---@type fun(text: string, separator?: string): string[]
string.split = nil
---@type fun(list: any[], value: any, start?: integer): integer?
table.find = nil
---@type fun(count: integer, value?: any): any[]
table.create = nil
---@type fun(t: table)
table.clear = nil
---@type fun(t: table): table
table.clone = nil
---@type fun(t: table): table
table.freeze = nil
---@type fun(t: table): boolean
table.isfrozen = nil
---@type fun(...: any): table
table.pack = nil
---@type fun(list: any[], first?: integer, last?: integer): ...
table.unpack = nil
---@type fun(source: any[], first: integer, last: integer, to: integer, target?: any[]): any[]
table.move = nil
---@type fun(t: table|string): integer
rawlen = nil
---@type fun(thread: thread): boolean, any
coroutine.close = nil
---@type fun(): boolean
coroutine.isyieldable = nil

-- Modgrove

--- The mod's defaults, overlaid with the operator's `config/<mod>.toml`. It is read-only.
---@type table<string, any>
config = {}

--- Declares a scenario. Each gets a new world.
---@param name string
---@param body fun(sim: Sim)
function test(name, body) end

--- Groups scenarios under a name.
---@param name string
---@param body fun()
function describe(name, body) end

--- Runs before each scenario of the file or group.
---@param body fun(sim: Sim)
function beforeEach(body) end

--- Runs after each scenario of the file or group that has passed so far.
---@param body fun(sim: Sim)
function afterEach(body) end

---@param actual any
---@return Expectation
function expect(actual) end

--- Formats a time, by default now, in UTC or in an IANA zone such as `Europe/Berlin`.
--- The format `*t` gives a table.
---@param format string?
---@param time number?
---@param zone string?
---@return any
function os.date(format, time, zone) end
