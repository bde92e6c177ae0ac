-- Keeps each player's balance on their screen.

local hud = {}

--- A busy account would use up what the mod may send, and its last change would then be dropped.
local MAX_UPDATES_A_SECOND = 10

---@type fun(id: string): integer
local balance

--- How often each player's balance has changed in this second.
---@type table<string, integer>
local updates = {}

---@param id string
local function show(id)
	local player = world.player(id)
	if player then
		player:hud(lang.get("hud", { amount = balance(id), currency = config.currency }, player))
	end
end

---@param id string
function hud.update(id)
	if not config.show_balance or not world.player(id) then
		return
	end
	updates[id] = (updates[id] or 0) + 1
	if updates[id] <= MAX_UPDATES_A_SECOND then
		show(id)
	end
end

local function catchUp()
	for id, count in pairs(updates) do
		if count > MAX_UPDATES_A_SECOND then
			show(id)
		end
	end
	updates = {}
end

---@param findBalance fun(id: string): integer
function hud.start(findBalance)
	balance = findBalance
	if not config.show_balance then
		return
	end
	timers.every(1, catchUp)
	hooks.on("onPlayerJoined", function(e)
		show(e.player.id)
	end)
	hooks.on("onLoad", function()
		for _, player in ipairs(world.players()) do
			show(player.id)
		end
	end)
end

return hud
