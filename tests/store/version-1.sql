-- A database as version 1 wrote it. Every later release must open it, so it is never edited.
PRAGMA application_id = 1684628325;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE devices (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        token_hash TEXT NOT NULL UNIQUE,
        name TEXT NOT NULL,
        joined TEXT NOT NULL
    );
INSERT INTO "devices" VALUES(1,'36cd374f217f83e2ab71dd9ca8bbf93354cbcbe56893cf57d0975167573f6dea','Tablet','2026-12-25T21:18:50+00:00');
CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        game TEXT NOT NULL,
        options TEXT NOT NULL,  -- defaults included, so that a new default changes no old game
        started TEXT NOT NULL,  -- only ever shown: a Pi's clock jumps, so the order is that of the ids
        seed INTEGER NOT NULL,  -- secret: the computer players' rolls and hidden dice follow from it
        summary TEXT NOT NULL DEFAULT '{}',
        over INTEGER NOT NULL DEFAULT 0
    );
INSERT INTO "games" VALUES(1,'pig','{"target": 10, "finish-round": false, "first": "seat"}','2026-12-25T21:18:49+00:00',3158173140375943284,'{"scores": [11, 0], "seat": 0, "won": [0], "length": 3}',1);
INSERT INTO "games" VALUES(2,'farkle','{"target": 4000, "finish": "first", "opening": 0, "three-ones": 1000, "multiples": "none", "straight": 0, "three-pairs": 0, "four-and-pair": 0, "two-triples": 0, "three-busts": 0, "keep-all": false, "first": "seat"}','2026-12-25T21:18:50+00:00',2859647418765882828,'{"scores": [650, 0], "seat": 1, "won": [], "length": 4}',0);
CREATE TABLE house_rules (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        game TEXT NOT NULL,
        name TEXT NOT NULL,
        options TEXT NOT NULL,
        UNIQUE (game, name)
    );
INSERT INTO "house_rules" VALUES(1,'farkle','Short','{"target": 4000, "finish": "first", "opening": 0, "three-ones": 1000, "multiples": "none", "straight": 0, "three-pairs": 0, "four-and-pair": 0, "two-triples": 0, "three-busts": 0, "keep-all": false, "first": "seat"}');
CREATE TABLE moves (
        game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        number INTEGER NOT NULL,
        move TEXT NOT NULL,
        source TEXT NOT NULL,
        corrected INTEGER NOT NULL,
        dice_set INTEGER NOT NULL,  -- goes up by one whenever the count of faces starts afresh
        turn_seat INTEGER,  -- on a move that ended a turn: whose turn, and what it scored
        turn_points INTEGER,
        PRIMARY KEY (game_id, number)
    ) WITHOUT ROWID;
INSERT INTO "moves" VALUES(1,0,'roll 5','tap',0,0,NULL,NULL);
INSERT INTO "moves" VALUES(1,1,'roll 6','tap',0,0,NULL,NULL);
INSERT INTO "moves" VALUES(1,2,'bank','tap',0,0,0,11);
INSERT INTO "moves" VALUES(2,0,'roll 2 3 5 5 5 6','camera',0,0,NULL,NULL);
INSERT INTO "moves" VALUES(2,1,'keep 5 5 5','tap',0,0,NULL,NULL);
INSERT INTO "moves" VALUES(2,2,'roll 1 4 5','camera',0,0,NULL,NULL);
INSERT INTO "moves" VALUES(2,3,'bank','tap',0,0,0,650);
CREATE TABLE players (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL,
        key TEXT NOT NULL UNIQUE,  -- the name without letter case
        colour INTEGER NOT NULL,
        listed INTEGER NOT NULL  -- offered when a game is set up
    );
INSERT INTO "players" VALUES(1,'Zoë','zoë',0,1);
INSERT INTO "players" VALUES(2,'Robo','robo',1,0);
INSERT INTO "players" VALUES(3,'Blue','blue',5,1);
CREATE TABLE seats (
        game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        player_id INTEGER NOT NULL REFERENCES players,
        name TEXT NOT NULL,
        computer TEXT,  -- its strength
        hints INTEGER NOT NULL,
        won INTEGER NOT NULL DEFAULT 0,
        turns INTEGER NOT NULL DEFAULT 0,
        points INTEGER NOT NULL DEFAULT 0,
        best INTEGER,
        PRIMARY KEY (game_id, seat)
    ) WITHOUT ROWID;
INSERT INTO "seats" VALUES(1,0,1,'Zoë',NULL,0,1,1,11,11);
INSERT INTO "seats" VALUES(1,1,2,'Robo','hard',0,0,0,0,NULL);
INSERT INTO "seats" VALUES(2,0,1,'Zoë',NULL,0,0,1,650,650);
INSERT INTO "seats" VALUES(2,1,3,'Blue',NULL,0,0,0,0,NULL);
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO "settings" VALUES('area','[[0.0, 0.0], [1.0, 0.0], [1.0, 1.0]]');
INSERT INTO "settings" VALUES('current','2');
INSERT INTO "settings" VALUES('dice_set','1');
INSERT INTO "settings" VALUES('dice_set_since','"2026-12-25T21:18:50+00:00"');
INSERT INTO "settings" VALUES('version','9');
CREATE INDEX seats_by_player ON seats (player_id);
CREATE INDEX moves_by_dice_set ON moves (source, dice_set, move) WHERE source = 'camera';
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('games',2);
INSERT INTO "sqlite_sequence" VALUES('players',3);
INSERT INTO "sqlite_sequence" VALUES('house_rules',1);
INSERT INTO "sqlite_sequence" VALUES('devices',1);
COMMIT;
