-- `task.wait`

--- Has the host resume the running thread later, or raises an error if it cannot wait.
---@type fun(canWait: boolean, seconds: number?)
local sleep = ...

local isyieldable, yield = coroutine.isyieldable, coroutine.yield

---@param seconds number?
---@return number
return function(seconds)
	sleep(isyieldable(), seconds)
	return yield()
end
