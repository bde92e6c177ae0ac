-- Builds the `e` of a mod's own hook. It is laid out as any event's table, but its fields are known only when it fires.

--- `write` and `cancel` check and keep what the handler does, and `missing` hears of a field that was not given.
---@type function, function, function, function
local write, cancel, copy, missing = ...

---@param e table
---@return function, table
local function iterate(e)
	return next, copy(e)
end

---@param handler fun(e: table)
---@return function
return function(handler)
	---@param name string
	---@param values any[]
	---@param places table<string, integer>
	---@param serial integer
	---@return table
	return function(name, values, places, serial)
		local meta = { __fields = places, __metatable = "event", __iter = iterate }

		function meta.__index(e, key)
			if places[key] then
				return rawget(e, places[key])
			elseif key == "cancel" then
				return cancel
			end
			return missing(name, places, key)
		end

		function meta.__newindex(e, key, value)
			write(name, places, e, key, value)
		end

		function meta.__tostring()
			return name
		end

		values[0] = serial
		handler(setmetatable(values, meta))
		return values
	end
end
