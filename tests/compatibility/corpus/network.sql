BEGIN TRANSACTION;
CREATE TABLE accounts (
	name_key TEXT NOT NULL, 
	name TEXT NOT NULL, 
	password_hash TEXT, 
	created_at DOUBLE NOT NULL, 
	PRIMARY KEY (name_key)
);
INSERT INTO "accounts" VALUES('ann','ann','$argon2id$v=19$m=19456,t=2,p=1$osrxmpn8JkHKpqYb4QiZaQ$7CjG8y8JsFhJYDndVn18QDLCRQPHlr+X3r89qjlMzhk',1798580984.47534);
INSERT INTO "accounts" VALUES('bob','bob','$argon2id$v=19$m=19456,t=2,p=1$2OP4oqKb8X/JAJ6UjQw8KQ$Xbu6OEh3RBNTa+IVwlZPYrLcGEGL8MdH2g92qoy4TcQ',1.79858098450774407392e+09);
INSERT INTO "accounts" VALUES('umpire','umpire','$argon2id$v=19$m=19456,t=2,p=1$mOeE4tt66IZrTpKDz4P2Mw$Ckni2KqvBnCEmhvinYPCn9gd5lk9L1/ijiu6MM2gKP0',1.79858098452861523623e+09);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE entries (
	table_id TEXT NOT NULL, 
	seq INTEGER NOT NULL, 
	document TEXT NOT NULL, 
	PRIMARY KEY (table_id, seq), 
	FOREIGN KEY(table_id) REFERENCES tables (id)
);
INSERT INTO "entries" VALUES('b891b7cb8e953504',1,'{"at":1798580984.534756,"changes":[{"change":"opened","ruleset":"ruleatlas:G105","version":"1.0.0","owner":"ann"},{"change":"joined","person":{"name":"ann","account":"ann"}}]}');
INSERT INTO "entries" VALUES('b891b7cb8e953504',2,'{"at":1798580984.5406356,"changes":[{"change":"sat","player":"ann","seat":0}]}');
INSERT INTO "entries" VALUES('b891b7cb8e953504',3,'{"at":1798580984.5443473,"changes":[{"change":"joined","person":{"name":"bob","account":"bob"}},{"change":"sat","player":"bob","seat":1}]}');
INSERT INTO "entries" VALUES('b891b7cb8e953504',4,'{"at":1798580984.5467381,"changes":[{"change":"readied","player":"ann"}]}');
INSERT INTO "entries" VALUES('b891b7cb8e953504',5,'{"at":1798580984.5488176,"changes":[{"change":"readied","player":"bob"},{"change":"started","players":["ann","bob"]}]}');
INSERT INTO "entries" VALUES('b891b7cb8e953504',6,'{"at":1798580984.5512292,"changes":[{"change":"played","play":{"type":"place","params":{"cell":0},"seat":0}}]}');
INSERT INTO "entries" VALUES('b891b7cb8e953504',7,'{"at":1798580984.5530999,"changes":[{"change":"played","play":{"type":"place","params":{"cell":3},"seat":1}}]}');
INSERT INTO "entries" VALUES('b891b7cb8e953504',8,'{"at":1798580984.5548522,"changes":[{"change":"played","play":{"type":"place","params":{"cell":1},"seat":0}}]}');
INSERT INTO "entries" VALUES('b891b7cb8e953504',9,'{"at":1798580984.5566342,"changes":[{"change":"played","play":{"type":"place","params":{"cell":4},"seat":1}}]}');
INSERT INTO "entries" VALUES('b891b7cb8e953504',10,'{"at":1798580984.5583222,"changes":[{"change":"played","play":{"type":"place","params":{"cell":2},"seat":0}},{"change":"ended","outcome":{"status":"terminal","result_kind":"win","winners":["ann"],"losers":["bob"],"placements":[],"reason":"three_in_a_row","evidence_required":[],"rule_id":"builtin.tic_tac_toe.standard@1.0.0#three_in_a_row"},"record_id":"8dc40188df319093"}]}');
INSERT INTO "entries" VALUES('019704dc61bee60a',1,'{"at":1798580984.5671022,"changes":[{"change":"opened","ruleset":"ruleatlas:user.jury/standard","version":"1.0.0","owner":"umpire"},{"change":"joined","person":{"name":"umpire","account":"umpire"}}]}');
INSERT INTO "entries" VALUES('019704dc61bee60a',2,'{"at":1798580984.5708377,"changes":[{"change":"joined","person":{"name":"ann","account":"ann"}},{"change":"sat","player":"ann","seat":0}]}');
INSERT INTO "entries" VALUES('019704dc61bee60a',3,'{"at":1798580984.573079,"changes":[{"change":"joined","person":{"name":"bob","account":"bob"}},{"change":"sat","player":"bob","seat":1}]}');
INSERT INTO "entries" VALUES('019704dc61bee60a',4,'{"at":1798580984.575291,"changes":[{"change":"readied","player":"ann"}]}');
INSERT INTO "entries" VALUES('019704dc61bee60a',5,'{"at":1798580984.5780742,"changes":[{"change":"readied","player":"bob"},{"change":"started","players":["ann","bob"]}]}');
INSERT INTO "entries" VALUES('019704dc61bee60a',6,'{"at":1798580984.5810049,"changes":[{"change":"played","play":{"type":"mark","params":{"points":9}},"official":"umpire"}]}');
INSERT INTO "entries" VALUES('019704dc61bee60a',7,'{"at":1798580984.5844395,"changes":[{"change":"played","play":{"type":"mark","params":{"points":5}},"official":"umpire"},{"change":"ended","outcome":{"status":"terminal","result_kind":"ranking","winners":["ann"],"losers":["bob"],"placements":[{"player_id":"ann","place":1,"score":9},{"player_id":"bob","place":2,"score":5}],"reason":"marks","evidence_required":[],"rule_id":"user.jury.standard@1.0.0#marks"},"record_id":"e8375d906b966802"}]}');
INSERT INTO "entries" VALUES('41f380ada876c3c7',1,'{"at":1798580984.596451,"changes":[{"change":"opened","ruleset":"ruleatlas:G105","version":"1.0.0","owner":"ann"},{"change":"joined","person":{"name":"ann","account":"ann"}}]}');
INSERT INTO "entries" VALUES('41f380ada876c3c7',2,'{"at":1798580984.6056612,"changes":[{"change":"sat","player":"ann","seat":0}]}');
INSERT INTO "entries" VALUES('41f380ada876c3c7',3,'{"at":1798580984.6104667,"changes":[{"change":"joined","person":{"name":"bob","account":"bob"}},{"change":"sat","player":"bob","seat":1}]}');
INSERT INTO "entries" VALUES('41f380ada876c3c7',4,'{"at":1798580984.617428,"changes":[{"change":"readied","player":"ann"}]}');
INSERT INTO "entries" VALUES('41f380ada876c3c7',5,'{"at":1798580984.62256,"changes":[{"change":"readied","player":"bob"},{"change":"started","players":["ann","bob"]}]}');
INSERT INTO "entries" VALUES('41f380ada876c3c7',6,'{"at":1798580984.62774,"changes":[{"change":"played","play":{"type":"place","params":{"cell":0},"seat":0}}]}');
INSERT INTO "entries" VALUES('41f380ada876c3c7',7,'{"at":1798580984.6347938,"changes":[{"change":"played","play":{"type":"place","params":{"cell":3},"seat":1}}]}');
CREATE TABLE invitations (
	number INTEGER NOT NULL, 
	table_id TEXT NOT NULL, 
	invitee_key TEXT NOT NULL, 
	document TEXT NOT NULL, 
	PRIMARY KEY (number), 
	FOREIGN KEY(table_id) REFERENCES tables (id)
);
CREATE TABLE login_attempts (
	number INTEGER NOT NULL, 
	address TEXT NOT NULL, 
	name_key TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (number)
);
CREATE TABLE parlor_rulesets (
	parlor TEXT NOT NULL, 
	ruleset TEXT NOT NULL, 
	PRIMARY KEY (parlor, ruleset), 
	FOREIGN KEY(parlor) REFERENCES parlors (name)
);
CREATE TABLE parlors (
	name TEXT NOT NULL, 
	token_hash TEXT, 
	url TEXT, 
	PRIMARY KEY (name), 
	UNIQUE (token_hash)
);
CREATE TABLE rating_changes (
	player TEXT NOT NULL, 
	rated_order INTEGER NOT NULL, 
	ruleset TEXT NOT NULL, 
	record_id TEXT NOT NULL, 
	rating DOUBLE NOT NULL, 
	change DOUBLE NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (player, rated_order), 
	FOREIGN KEY(record_id) REFERENCES records (id)
);
INSERT INTO "rating_changes" VALUES('ann',1,'ruleatlas:G105','8dc40188df319093',1515.0,15.0,1.79858098455832219123e+09);
INSERT INTO "rating_changes" VALUES('bob',1,'ruleatlas:G105','8dc40188df319093',1485.0,-15.0,1.79858098455832219123e+09);
INSERT INTO "rating_changes" VALUES('ann',2,'ruleatlas:user.jury/standard','e8375d906b966802',1515.0,15.0,1.79858098458443951611e+09);
INSERT INTO "rating_changes" VALUES('bob',2,'ruleatlas:user.jury/standard','e8375d906b966802',1485.0,-15.0,1.79858098458443951611e+09);
CREATE TABLE ratings (
	ruleset TEXT NOT NULL, 
	player TEXT NOT NULL, 
	rating DOUBLE NOT NULL, 
	games INTEGER NOT NULL, 
	PRIMARY KEY (ruleset, player)
);
INSERT INTO "ratings" VALUES('ruleatlas:G105','ann',1515.0,1);
INSERT INTO "ratings" VALUES('ruleatlas:G105','bob',1485.0,1);
INSERT INTO "ratings" VALUES('ruleatlas:user.jury/standard','ann',1515.0,1);
INSERT INTO "ratings" VALUES('ruleatlas:user.jury/standard','bob',1485.0,1);
CREATE TABLE record_players (
	player TEXT NOT NULL, 
	record_id TEXT NOT NULL, 
	PRIMARY KEY (player, record_id), 
	FOREIGN KEY(record_id) REFERENCES records (id)
);
INSERT INTO "record_players" VALUES('bob','8dc40188df319093');
INSERT INTO "record_players" VALUES('ann','8dc40188df319093');
INSERT INTO "record_players" VALUES('bob','e8375d906b966802');
INSERT INTO "record_players" VALUES('ann','e8375d906b966802');
CREATE TABLE records (
	number INTEGER NOT NULL, 
	id TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	ruleset TEXT NOT NULL, 
	status TEXT NOT NULL, 
	reason TEXT, 
	rated_order INTEGER, 
	card TEXT NOT NULL, 
	document TEXT NOT NULL, 
	PRIMARY KEY (number), 
	UNIQUE (digest), 
	UNIQUE (id), 
	UNIQUE (rated_order)
);
INSERT INTO "records" VALUES(1,'8dc40188df319093','8dc40188df319093','ruleatlas:G105','rated',NULL,1,'{"game_id":"G105","name":"Tic-Tac-Toe","parlor":null,"seats":[["ann"],["bob"]],"places":[[0],[1]],"outcome":{"status":"terminal","result_kind":"win","winners":["ann"],"losers":["bob"],"placements":[],"reason":"three_in_a_row","evidence_required":[],"rule_id":"builtin.tic_tac_toe.standard@1.0.0#three_in_a_row"},"summary":{"board":["XXX","OO.","..."],"turn":1},"started_at":1798580984.5488176,"ended_at":1798580984.5583222,"late":[],"unconfirmed_by":[],"forwarded":false}','{"record_version":1,"ruleset":"ruleatlas:G105","ruleset_version":"1.0.0","players":[{"id":"ann"},{"id":"bob"}],"actions":[{"type":"place","params":{"cell":0},"actor":"ann"},{"type":"place","params":{"cell":3},"actor":"bob"},{"type":"place","params":{"cell":1},"actor":"ann"},{"type":"place","params":{"cell":4},"actor":"bob"},{"type":"place","params":{"cell":2},"actor":"ann"}],"declared":{"winners":["ann"],"result_kind":"win"},"metadata":{}}');
INSERT INTO "records" VALUES(2,'e8375d906b966802','e8375d906b966802','ruleatlas:user.jury/standard','rated',NULL,2,'{"game_id":"user.jury","name":"Jury <b>vote</b>","parlor":null,"seats":[["ann"],["bob"]],"places":[[0],[1]],"outcome":{"status":"terminal","result_kind":"ranking","winners":["ann"],"losers":["bob"],"placements":[{"player_id":"ann","place":1,"score":9},{"player_id":"bob","place":2,"score":5}],"reason":"marks","evidence_required":[],"rule_id":"user.jury.standard@1.0.0#marks"},"summary":{"marks":[9,5]},"started_at":1798580984.5780742,"ended_at":1798580984.5844395,"late":[],"unconfirmed_by":[],"forwarded":false}','{"record_version":1,"ruleset":"ruleatlas:user.jury/standard","ruleset_version":"1.0.0","players":[{"id":"ann"},{"id":"bob"}],"actions":[{"type":"mark","params":{"points":9}},{"type":"mark","params":{"points":5}}],"declared":{"winners":["ann"],"result_kind":"ranking"},"metadata":{}}');
CREATE TABLE rulepacks (
	ruleset_id TEXT NOT NULL, 
	ruleset_version TEXT NOT NULL, 
	document TEXT NOT NULL, 
	PRIMARY KEY (ruleset_id, ruleset_version)
);
INSERT INTO "rulepacks" VALUES('user.jury.standard','1.0.0','{"schema_version":"1.1","game_id":"user.jury","ruleset_id":"user.jury.standard","ruleset_version":"1.0.0","name":"Jury <b>vote</b>","family":"adjudicated","participants":{"min":2,"max":6},"rules":{"marks":"The jury marks every entrant once. The highest mark wins."},"state":{"fields":{"marks":{"type":"array","items":{"type":"integer"},"maxItems":6}},"initial":{"marks":[]}},"actions":[{"type":"mark","role":"event","description":"The jury marks the next entrant.","params":{"points":{"type":"integer","minimum":0,"maximum":10}},"effects":[{"op":"append","path":"/marks","value":{"expr":"points"}}]}],"outcomes":[{"when":{"expr":"len(marks) == player_count"},"rule":"marks","result_kind":"ranking","ranking":{"scores":{"expr":"marks"},"best":"highest"}}],"provenance":{"basis":"Made up for tests.","verification_status":"example"}}');
CREATE TABLE sessions (
	token_hash TEXT NOT NULL, 
	name_key TEXT NOT NULL, 
	expires_at DOUBLE NOT NULL, 
	PRIMARY KEY (token_hash), 
	FOREIGN KEY(name_key) REFERENCES accounts (name_key)
);
CREATE TABLE table_players (
	table_id TEXT NOT NULL, 
	player TEXT NOT NULL, 
	PRIMARY KEY (table_id, player), 
	FOREIGN KEY(table_id) REFERENCES tables (id)
);
INSERT INTO "table_players" VALUES('b891b7cb8e953504','ann');
INSERT INTO "table_players" VALUES('b891b7cb8e953504','bob');
INSERT INTO "table_players" VALUES('019704dc61bee60a','ann');
INSERT INTO "table_players" VALUES('019704dc61bee60a','bob');
INSERT INTO "table_players" VALUES('019704dc61bee60a','umpire');
INSERT INTO "table_players" VALUES('41f380ada876c3c7','ann');
INSERT INTO "table_players" VALUES('41f380ada876c3c7','bob');
CREATE TABLE tables (
	number INTEGER NOT NULL, 
	id TEXT NOT NULL, 
	game_id TEXT NOT NULL, 
	owner TEXT NOT NULL, 
	state TEXT NOT NULL, 
	visible BOOLEAN NOT NULL, 
	played_out BOOLEAN NOT NULL, 
	document TEXT NOT NULL, 
	wake_at DOUBLE, 
	PRIMARY KEY (number), 
	UNIQUE (id)
);
INSERT INTO "tables" VALUES(1,'b891b7cb8e953504','G105','ann','setup',1,1,'{"id":"b891b7cb8e953504","game_id":"G105","name":"Tic-Tac-Toe","ruleset":"ruleatlas:G105","state":"setup","official":"ann","players":["ann","bob"],"min_seats":2,"max_seats":2,"opened_at":"2026-12-29T21:49:44.534756Z"}',1.79866738455832219124e+09);
INSERT INTO "tables" VALUES(2,'019704dc61bee60a','user.jury','umpire','setup',1,1,'{"id":"019704dc61bee60a","game_id":"user.jury","name":"Jury <b>vote</b>","ruleset":"ruleatlas:user.jury/standard","state":"setup","official":"umpire","players":["ann","bob"],"min_seats":2,"max_seats":6,"opened_at":"2026-12-29T21:49:44.567102Z"}',1.79866738458443951604e+09);
INSERT INTO "tables" VALUES(3,'41f380ada876c3c7','G105','ann','active',1,0,'{"id":"41f380ada876c3c7","game_id":"G105","name":"Tic-Tac-Toe","ruleset":"ruleatlas:G105","state":"active","official":"ann","players":["ann","bob"],"min_seats":2,"max_seats":2,"opened_at":"2026-12-29T21:49:44.596451Z"}',1.7986673845964510441e+09);
CREATE TABLE uis (
	number INTEGER NOT NULL, 
	ruleset TEXT NOT NULL, 
	url TEXT NOT NULL, 
	owner TEXT NOT NULL, 
	document TEXT NOT NULL, 
	PRIMARY KEY (number), 
	UNIQUE (ruleset, url)
);
CREATE INDEX ix_login_attempts_address ON login_attempts (address);
CREATE INDEX ix_login_attempts_at ON login_attempts (at);
CREATE INDEX ix_ratings_player ON ratings (player);
CREATE INDEX ix_records_ruleset ON records (ruleset);
CREATE INDEX ix_records_status ON records (status);
CREATE INDEX ix_tables_game_id_state ON tables (game_id, state);
CREATE INDEX ix_tables_owner ON tables (owner);
CREATE INDEX ix_tables_wake_at ON tables (wake_at);
CREATE INDEX ix_uis_owner ON uis (owner);
CREATE INDEX ix_invitations_invitee_key ON invitations (invitee_key);
CREATE INDEX ix_sessions_name_key ON sessions (name_key);
CREATE INDEX ix_table_players_player ON table_players (player);
COMMIT;
