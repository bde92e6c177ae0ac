-- Export: announce(text)

--- Discord takes 2,000 characters.
local MAX_POST_BYTES = 1900
--- Discord's flag that shows no preview of a link.
local SUPPRESS_EMBEDS = 4

assert(
	config.webhook == "" or config.webhook:lower():find("^https?://"),
	"the setting `webhook` must be a URL or empty"
)

--- Discord hands out URLs without a version, which get an old API whose Retry-After is in milliseconds.
---@param url string
---@return string
local function withVersion(url)
	local host, rest = url:match("^https://([^/]+)/api/webhooks/(.*)$")
	local domain = host and host:lower():match("[^.]+%.com$")
	if domain == "discord.com" or domain == "discordapp.com" then
		return ("https://%s/api/v10/webhooks/%s"):format(host, rest)
	end
	return url
end

local url = withVersion(config.webhook)

---@type string[]
local lines = {}
local bytes, skipped, isSending = 0, 0, false

--- A player's words must not become formatting, disguised links or lines of their own.
---@param text string
local function announce(text)
	local line = text:gsub("%c", " "):gsub("[\\*_~`|>#%[%]<]", "\\%0")
	if url == "" then
		return
	elseif bytes + #line >= MAX_POST_BYTES then
		skipped = skipped + 1
	else
		table.insert(lines, line)
		bytes = bytes + #line + 1
	end
end

---@param response HttpResponse
local function sent(response)
	isSending = false
	if not response.ok then
		log.warn("the webhook failed:", response.error or response.status)
	end
end

local function flush()
	if skipped > 0 then
		table.insert(lines, lang.get("more", { count = skipped }))
	elseif #lines == 0 then
		return
	end
	local post = { content = table.concat(lines, "\n"), allowed_mentions = { parse = {} }, flags = SUPPRESS_EMBEDS }
	lines, bytes, skipped = {}, 0, 0
	if url == config.webhook then
		http.post(url, post, sent)
	elseif not pcall(http.post, url, post, sent) then
		-- The operator has allowed only the URL as they wrote it.
		log.warn("add the webhook's URL with /api/v10/ to [http.allow]; until then the old API is used")
		url = config.webhook
		http.post(url, post, sent)
	end
	isSending = true
end

mods.export("announce", announce)
timers.every(config.interval, function()
	if not isSending then
		flush()
	end
end)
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
