-- Export: announce(text)

--- Discord takes 2,000 characters.
local MAX_POST_BYTES = 1900

---@type string[]
local lines = {}
local bytes, skipped, isSending = 0, 0, false

--- A player's words must not become formatting, links or lines of their own.
---@param text string
local function announce(text)
	local line = text:gsub("%c", " "):gsub("[\\*_~`|>#%[%]<]", "\\%0")
	if bytes + #line >= MAX_POST_BYTES then
		skipped = skipped + 1
	elseif config.webhook ~= "" then
		table.insert(lines, line)
		bytes = bytes + #line + 1
	end
end

local function flush()
	if #lines == 0 or isSending then
		return
	elseif skipped > 0 then
		table.insert(lines, lang.get("more", { count = skipped }))
	end
	local post = { content = table.concat(lines, "\n"), allowed_mentions = { parse = {} } }
	lines, bytes, skipped = {}, 0, 0
	http.post(config.webhook, post, function(response)
		isSending = false
		if not response.ok then
			log.warn("the webhook failed:", response.error or response.status)
		end
	end)
	isSending = true
end

mods.export("announce", announce)
timers.every(config.interval, flush)
hooks.on("onUnload", flush)

if config.joins then
	hooks.on("onPlayerJoined", function(e)
		announce(lang.get("joined", { player = e.player }))
	end)
	hooks.on("onPlayerLeft", function(e)
		announce(lang.get("left", { player = e.player }))
	end)
end

if config.deaths then
	hooks.on("onPlayerDied", function(e)
		local isMurder = e.attacker and e.attacker ~= e.player
		announce(
			lang.get(isMurder and "killed" or "died", { player = e.player, attacker = e.attacker, origin = e.origin })
		)
	end)
end

if config.chat then
	-- Last, so that what another mod cancels is not posted.
	hooks.on("onChatRequested", function(e)
		announce(lang.get("said", { player = e.player, text = e.text }))
	end, { priority = -1000 })
end
