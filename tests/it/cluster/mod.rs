//! Several servers on PostgreSQL. `.ci/check-cluster` runs these; without it, most are skipped.

mod crashes;
mod joining;
mod sharing;
mod work;

use crate::support::{Server, wait_until};

/// Lets the console use the cluster, and logs what comes back.
const PROBE: &str = r#"
cluster.on("note", function(data, result)
    storage.add("notes", 1)
    print(`note {data} from {result.from}: {result.ok} {result.value} {result.error}`)
end)
local function add(name, run)
    commands.add(name, { args = { { name = "rest", type = "text", optional = true } } }, function(ctx)
        local reply = run(table.unpack((ctx.args.rest or ""):split(" ")))
        if reply then ctx:reply(tostring(reply)) end
    end)
end
add("add", function(key, n) cluster.add(key, tonumber(n), { min = 0, done = "note", data = n }) end)
add("set", function(key, value) cluster.set(key, tonumber(value) or value) end)
add("send", function(to, text, handler) cluster.send(to, handler or "note", text) end)
add("notes", function() return storage.get("notes") or 0 end)
add("get", function(key)
    cluster.get(key, function(value, problem) print(`got {value} {problem}`) end)
end)
add("top", function(prefix)
    cluster.top(prefix, 2, function(rows) print("top " .. json.encode(rows)) end)
end)
add("servers", function()
    local words = {}
    for _, one in cluster.servers() do table.insert(words, `{one.name}/{one.players}/{one.online}`) end
    return table.concat(words, " ")
end)
"#;

/// The value and the error that `cluster.get` gives.
fn get(server: &mut Server, key: &str) -> String {
    server.command(&format!("get {key}"));
    let line = server.wait_for("got ");
    line.split_once("got ").unwrap().1.to_owned()
}

#[track_caller]
fn wait_for_answer(server: &mut Server, command: &str, part: &str) {
    let what = format!("`{command}` to say {part:?}");
    wait_until(&what, || server.command(command).contains(part));
}

fn wait_until_idle(server: &Server) {
    wait_until("an empty queue", || {
        server.metric("cluster_up") == 1.0 && server.metric("cluster_queued") == 0.0
    });
}
