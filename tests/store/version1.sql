-- A database in format 1, with a table in mid-draw. Never edit it: later releases must open it.
BEGIN TRANSACTION;
CREATE TABLE chats (table_id TEXT PRIMARY KEY, lines TEXT NOT NULL);
INSERT INTO "chats" VALUES('j7y8kbpggpne','[{"number":1,"name":null,"text":"Bøb sits down with 200"},{"number":2,"name":"Ann","text":"good luck"}]');
CREATE TABLE deals (
        id INTEGER PRIMARY KEY,
        owner TEXT NOT NULL,
        key TEXT NOT NULL,
        source TEXT NOT NULL,
        time INTEGER NOT NULL,
        table_id TEXT,
        number INTEGER,
        game TEXT NOT NULL,
        players INTEGER NOT NULL,
        unit TEXT NOT NULL,
        bb REAL,
        net TEXT,
        position TEXT,
        dealt INTEGER,
        habits TEXT,
        seats TEXT NOT NULL,
        record TEXT NOT NULL,
        UNIQUE (owner, key)
    );
INSERT INTO "deals" VALUES(1,'bob','f4390c939b408049d77eb9e2f0b5ff51','room',1798191728,'j7y8kbpggpne',1,'pot 1/2',2,'chips',-1.5,'-3','big blind',2,'00------','{"Bøb":[-1.5,"-3","big blind",2,"00------"],"Ann":[1.5,"3","button",null,"11------"]}','{"version":1,"id":"19891426990000001","names":["B\u00f8b","Ann"],"seat":0,"time":"2026-12-25T09:42:08+00:00","table":"Room 768fe8","chairs":[1,0],"tournament":"","currency":"","chip":"1","raked":[0,0],"events":[["start",["pot",1,2,1,4],[200,200],[[0,"ante",1],[1,"ante",1],[1,"small",1],[0,"big",2]]],["deal","9cTdQcKd",""],["raise",1,1,6,4,false],["fold",0,1],["return",1,4],["win",1,6,0],["show",1,"As7sKhKs"]]}');
INSERT INTO "deals" VALUES(2,'ann','f4390c939b408049d77eb9e2f0b5ff51','room',1798191728,'j7y8kbpggpne',1,'pot 1/2',2,'chips',1.5,'3','button',2,'11------','{"Bøb":[-1.5,"-3","big blind",null,"00------"],"Ann":[1.5,"3","button",2,"11------"]}','{"version":1,"id":"19891426990000001","names":["B\u00f8b","Ann"],"seat":1,"time":"2026-12-25T09:42:08+00:00","table":"Room 768fe8","chairs":[1,0],"tournament":"","currency":"","chip":"1","raked":[0,0],"events":[["start",["pot",1,2,1,4],[200,200],[[0,"ante",1],[1,"ante",1],[1,"small",1],[0,"big",2]]],["deal","","As7sKhKs"],["raise",1,1,6,4,false],["fold",0,1],["return",1,4],["win",1,6,0],["show",1,"As7sKhKs"]]}');
INSERT INTO "deals" VALUES(3,'','f4390c939b408049d77eb9e2f0b5ff51','room',1798191728,'j7y8kbpggpne',1,'pot 1/2',2,'chips',NULL,NULL,NULL,NULL,NULL,'{"Bøb":[-1.5,"-3","big blind",null,"00------"],"Ann":[1.5,"3","button",null,"11------"]}','{"version":1,"id":"19891426990000001","names":["B\u00f8b","Ann"],"seat":null,"time":"2026-12-25T09:42:08+00:00","table":"Room 768fe8","chairs":[1,0],"tournament":"","currency":"","chip":"1","raked":[0,0],"events":[["start",["pot",1,2,1,4],[200,200],[[0,"ante",1],[1,"ante",1],[1,"small",1],[0,"big",2]]],["deal","",""],["raise",1,1,6,4,false],["fold",0,1],["return",1,4],["win",1,6,0],["show",1,"As7sKhKs"]]}');
CREATE TABLE members (
        visitor TEXT, table_id TEXT, joined INTEGER NOT NULL, PRIMARY KEY (visitor, table_id)
    ) WITHOUT ROWID;
INSERT INTO "members" VALUES('ann','j7y8kbpggpne',1798191728);
INSERT INTO "members" VALUES('bob','j7y8kbpggpne',1798191728);
CREATE TABLE tables (id TEXT PRIMARY KEY, state TEXT NOT NULL);
INSERT INTO "tables" VALUES('j7y8kbpggpne','{"version":1,"host":0,"started":true,"paused":false,"locked":false,"ended":false,"level_seconds":6.0,"settings":{"limit":"pot","small_blind":1,"big_blind":2,"ante":1,"stack":200,"seats":3,"clock":null,"blinds_every":0,"fast":false},"players":[{"id":0,"name":"Ann","visitor":"ann","level":null,"chair":0,"bought":200,"cashed":0,"pending":0,"away":false,"leaving":false,"topping_up":false,"move_digest":null},{"id":1,"name":"Bøb","visitor":"bob","level":null,"chair":1,"bought":200,"cashed":0,"pending":0,"away":false,"leaving":false,"topping_up":false,"move_digest":null}],"stacks":[[0,203],[1,197]],"sitting_out":[],"chairs":[0,1],"played":{"number":2,"deal":[["start",["pot",1,2,1,4],[203,197],[[0,"ante",1],[1,"ante",1],[1,"small",1],[0,"big",2]]],["deal","AhAs9hTs","2c8c9dJd"],["call",1,1,1,false],["check",0,1],["draw",0,1,2,"9hTs","3cKs",false]],"players":[0,1],"names":["Ann","Bøb"],"time":1798191728}}');
CREATE INDEX deals_by_time ON deals (
        owner, time, id, source, game, players, unit, bb, net, position, dealt, habits
    );
CREATE INDEX deals_by_table ON deals (table_id, number) WHERE table_id IS NOT NULL
    ;
COMMIT;
PRAGMA user_version = 1;
