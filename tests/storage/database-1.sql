BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('1');
CREATE TABLE keys (
	table_id VARCHAR(32) NOT NULL,
	digest VARCHAR(64) NOT NULL,
	seat INTEGER NOT NULL,
	PRIMARY KEY (table_id, digest, seat),
	FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
INSERT INTO "keys" VALUES('111111111111111111111111','47882ccbf0e2a76e92e7d252663697f11880d1e501319723b7a17d33e57eccd9',0);
INSERT INTO "keys" VALUES('111111111111111111111111','7192fae49e3ac448bd84043ba8cdf9d55ce890c1667b4217054675063c5613f6',3);
INSERT INTO "keys" VALUES('111111111111111111111111','a20576d9b8d428ea9011134b683e7cebd8f88b250e00520940635ccf23d9516f',0);
CREATE TABLE notes (
	table_id VARCHAR(32) NOT NULL,
	number INTEGER NOT NULL,
	"after" INTEGER NOT NULL,
	kind VARCHAR(16) NOT NULL,
	seat INTEGER,
	text TEXT NOT NULL,
	PRIMARY KEY (table_id, number),
	FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
INSERT INTO "notes" VALUES('111111111111111111111111',0,30,'chat',0,'Schön');
CREATE TABLE steps (
	table_id VARCHAR(32) NOT NULL,
	number INTEGER NOT NULL,
	step TEXT NOT NULL,
	PRIMARY KEY (table_id, number),
	FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
INSERT INTO "steps" VALUES('111111111111111111111111',0,'deal moon-priest');
INSERT INTO "steps" VALUES('111111111111111111111111',1,'deal sun-6');
INSERT INTO "steps" VALUES('111111111111111111111111',2,'deal sun-3');
INSERT INTO "steps" VALUES('111111111111111111111111',3,'deal moon-4');
INSERT INTO "steps" VALUES('111111111111111111111111',4,'deal moon-obelisk');
INSERT INTO "steps" VALUES('111111111111111111111111',5,'deal moon-temple');
INSERT INTO "steps" VALUES('111111111111111111111111',6,'deal sun-adept');
INSERT INTO "steps" VALUES('111111111111111111111111',7,'deal sun-5');
INSERT INTO "steps" VALUES('111111111111111111111111',8,'deal moon-hierarch');
INSERT INTO "steps" VALUES('111111111111111111111111',9,'deal moon-purgatory');
INSERT INTO "steps" VALUES('111111111111111111111111',10,'deal sun-altar');
INSERT INTO "steps" VALUES('111111111111111111111111',11,'deal moon-altar');
INSERT INTO "steps" VALUES('111111111111111111111111',12,'deal sun-4');
INSERT INTO "steps" VALUES('111111111111111111111111',13,'deal moon-high-priest');
INSERT INTO "steps" VALUES('111111111111111111111111',14,'deal sun-purgatory');
INSERT INTO "steps" VALUES('111111111111111111111111',15,'deal sun-novice');
INSERT INTO "steps" VALUES('111111111111111111111111',16,'deal moon-3');
INSERT INTO "steps" VALUES('111111111111111111111111',17,'deal sun-obelisk');
INSERT INTO "steps" VALUES('111111111111111111111111',18,'deal sun-temple');
INSERT INTO "steps" VALUES('111111111111111111111111',19,'deal moon-adept');
INSERT INTO "steps" VALUES('111111111111111111111111',20,'deal moon-novice');
INSERT INTO "steps" VALUES('111111111111111111111111',21,'deal sun-hierarch');
INSERT INTO "steps" VALUES('111111111111111111111111',22,'deal sun-7');
INSERT INTO "steps" VALUES('111111111111111111111111',23,'deal moon-6');
INSERT INTO "steps" VALUES('111111111111111111111111',24,'deal moon-5');
INSERT INTO "steps" VALUES('111111111111111111111111',25,'deal sun-high-priest');
INSERT INTO "steps" VALUES('111111111111111111111111',26,'deal moon-7');
INSERT INTO "steps" VALUES('111111111111111111111111',27,'deal sun-priest');
INSERT INTO "steps" VALUES('111111111111111111111111',28,'ask 2');
INSERT INTO "steps" VALUES('111111111111111111111111',29,'play moon-7');
CREATE TABLE tables (
	id VARCHAR(32) NOT NULL,
	format INTEGER NOT NULL,
	game TEXT NOT NULL,
	options JSON NOT NULL,
	revision INTEGER NOT NULL,
	status VARCHAR(16) NOT NULL,
	seats JSON NOT NULL,
	pace VARCHAR(16) NOT NULL,
	decided INTEGER NOT NULL,
	waiting_since DOUBLE NOT NULL,
	ended JSON,
	rematch VARCHAR(32),
	PRIMARY KEY (id)
);
INSERT INTO "tables" VALUES('111111111111111111111111',1,'twilight','{"players": 4, "fixed_teams": false, "new_moon_scores": false, "exact": false, "target": 1000, "max_deals": 100}',0,'over','[{"kind": "human", "name": "Zo\u00eb", "holder": 0, "away": false, "ask_less": false, "passing_turn": null, "claimant": null, "consents": []}, {"kind": "easy", "name": "", "holder": null, "away": false, "ask_less": false, "passing_turn": null, "claimant": null, "consents": []}, {"kind": "search", "name": "", "holder": null, "away": false, "ask_less": false, "passing_turn": null, "claimant": null, "consents": []}, {"kind": "human", "name": "", "holder": 3, "away": false, "ask_less": false, "passing_turn": null, "claimant": null, "consents": []}]','instant',29,1.79818948019190979004e+09,'{"reason": "resigned", "seat": 0}',NULL);
CREATE INDEX ix_keys_digest ON keys (digest);
COMMIT;
