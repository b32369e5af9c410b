BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0006');
CREATE TABLE announcements (
	id INTEGER NOT NULL, 
	text TEXT NOT NULL, 
	created_at DATETIME DEFAULT CURRENT_TIMESTAMP NOT NULL, 
	CONSTRAINT announcements_pkey PRIMARY KEY (id), 
	CONSTRAINT announcements_at_most_500_characters CHECK (length(text) BETWEEN 1 AND 500)
);
INSERT INTO "announcements" VALUES(1,'Club night is on Saturday. 周六见！','2026-12-26 11:47:31');
CREATE TABLE blocks (
	user_id INTEGER NOT NULL, 
	blocked_id INTEGER NOT NULL, 
	CONSTRAINT blocks_pkey PRIMARY KEY (user_id, blocked_id), 
	CONSTRAINT blocks_blocked_id_fkey FOREIGN KEY(blocked_id) REFERENCES users (id) ON DELETE CASCADE, 
	CONSTRAINT blocks_user_id_fkey FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "blocks" VALUES(13,14);
INSERT INTO "blocks" VALUES(13,15);
CREATE TABLE chat_lines (
	id INTEGER NOT NULL, 
	game_id TEXT NOT NULL, 
	room TEXT NOT NULL, 
	user_id INTEGER NOT NULL, 
	text TEXT NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT chat_lines_pkey PRIMARY KEY (id), 
	CONSTRAINT chat_lines_game_id_fkey FOREIGN KEY(game_id) REFERENCES games (id), 
	CONSTRAINT chat_lines_user_id_fkey FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "chat_lines" VALUES(1,'XmuOSoJEVN','players',12,'好棋！','2027-01-15 08:00:32.940000');
INSERT INTO "chat_lines" VALUES(2,'XmuOSoJEVN','players',13,'it''s <b>100%</b> "luck"; -- 🙂','2027-01-15 08:00:33.200000');
INSERT INTO "chat_lines" VALUES(3,'XmuOSoJEVN','spectators',14,'a','2027-01-15 08:00:33.460000');
INSERT INTO "chat_lines" VALUES(4,'XmuOSoJEVN','spectators',11,'b','2027-01-15 08:00:33.720000');
CREATE TABLE commands (
	id INTEGER NOT NULL, 
	command TEXT NOT NULL, 
	target TEXT NOT NULL, 
	argument TEXT, 
	created_at DATETIME DEFAULT CURRENT_TIMESTAMP NOT NULL, 
	outcome TEXT, 
	CONSTRAINT commands_pkey PRIMARY KEY (id), 
	CONSTRAINT commands_abort_or_rename_to CHECK (command = 'abort' OR (command = 'rename' AND argument IS NOT NULL))
);
INSERT INTO "commands" VALUES(1,'rename','misspelt','renamed','2026-12-26 11:47:31','done');
INSERT INTO "commands" VALUES(2,'abort','WHoy6qGATX',NULL,'2026-12-26 11:47:31','done');
CREATE TABLE computer_records (
	user_id INTEGER NOT NULL, 
	level INTEGER NOT NULL, 
	wins INTEGER NOT NULL, 
	draws INTEGER NOT NULL, 
	losses INTEGER NOT NULL, 
	CONSTRAINT computer_records_pkey PRIMARY KEY (user_id, level), 
	CONSTRAINT computer_records_user_id_fkey FOREIGN KEY(user_id) REFERENCES users (id)
);
CREATE TABLE game_events (
	game_id TEXT NOT NULL, 
	seq INTEGER NOT NULL, 
	event JSON NOT NULL, 
	CONSTRAINT game_events_pkey PRIMARY KEY (game_id, seq), 
	CONSTRAINT game_events_seq_from_one CHECK (seq >= 1), 
	CONSTRAINT game_events_game_id_fkey FOREIGN KEY(game_id) REFERENCES games (id)
)
 WITHOUT ROWID

;
INSERT INTO "game_events" VALUES('0ieQZHYW2A',1,'{"kind":"started","at":1800000041410,"settings":{"rule":"freestyle","size":15,"opening":"free","fouls":"refuse","clock":{"initial":120,"increment":2},"rated":false,"setup":null},"solo":false}');
INSERT INTO "game_events" VALUES('0ieQZHYW2A',2,'{"at":1800000041540,"seat":0,"clocks":[120000,120000],"lag_quota":2370,"kind":"moved","color":"black","point":"h8","redone":false}');
INSERT INTO "game_events" VALUES('0ieQZHYW2A',3,'{"at":1800000041670,"seat":1,"clocks":[120000,120000],"lag_quota":2370,"kind":"moved","color":"white","point":"i9","redone":false}');
INSERT INTO "game_events" VALUES('0ieQZHYW2A',4,'{"kind":"left","at":1800000047190,"seat":1}');
INSERT INTO "game_events" VALUES('0ieQZHYW2A',5,'{"kind":"returned","at":1800000047190,"seat":1}');
INSERT INTO "game_events" VALUES('0ieQZHYW2A',6,'{"kind":"left","at":1800000053190,"seat":1}');
INSERT INTO "game_events" VALUES('0ieQZHYW2A',7,'{"kind":"ended","at":1800000083190,"result":{"winner":0,"reason":"left"},"clocks":[78480,120000],"line":[]}');
INSERT INTO "game_events" VALUES('0qmMzUnPH3',1,'{"kind":"started","at":1800000205810,"settings":{"rule":"renju","size":15,"opening":"taraguchi10","fouls":"refuse","clock":{"initial":600,"increment":0},"rated":false,"setup":null},"solo":false}');
INSERT INTO "game_events" VALUES('0qmMzUnPH3',2,'{"at":1800000205940,"seat":0,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"black","point":"h8","redone":false}');
INSERT INTO "game_events" VALUES('1D6PLpGLL3',1,'{"kind":"started","at":1800000099630,"settings":{"rule":"freestyle","size":15,"opening":"free","fouls":"refuse","clock":{"initial":600,"increment":0},"rated":true,"setup":null},"solo":false}');
INSERT INTO "game_events" VALUES('1D6PLpGLL3',2,'{"at":1800000099760,"seat":0,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"black","point":"h8","redone":false}');
INSERT INTO "game_events" VALUES('1D6PLpGLL3',3,'{"at":1800000099890,"seat":1,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"white","point":"i9","redone":false}');
INSERT INTO "game_events" VALUES('1D6PLpGLL3',4,'{"kind":"ended","at":1800000100020,"result":{"winner":1,"reason":"resignation"},"clocks":[599870,600000],"line":[]}');
INSERT INTO "game_events" VALUES('3EnK2IzyzJ',1,'{"kind":"started","at":1800000088450,"settings":{"rule":"freestyle","size":15,"opening":"free","fouls":"refuse","clock":{"initial":600,"increment":0},"rated":true,"setup":null},"solo":false}');
INSERT INTO "game_events" VALUES('3EnK2IzyzJ',2,'{"at":1800000088580,"seat":0,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"black","point":"a1","redone":false}');
INSERT INTO "game_events" VALUES('3EnK2IzyzJ',3,'{"at":1800000088710,"seat":1,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"white","point":"a15","redone":false}');
INSERT INTO "game_events" VALUES('3EnK2IzyzJ',4,'{"at":1800000088840,"seat":0,"clocks":[599870,600000],"lag_quota":4000,"kind":"moved","color":"black","point":"b1","redone":false}');
INSERT INTO "game_events" VALUES('3EnK2IzyzJ',5,'{"at":1800000088970,"seat":1,"clocks":[599870,599870],"lag_quota":4000,"kind":"moved","color":"white","point":"c15","redone":false}');
INSERT INTO "game_events" VALUES('3EnK2IzyzJ',6,'{"at":1800000089100,"seat":0,"clocks":[599740,599870],"lag_quota":5000,"kind":"moved","color":"black","point":"c1","redone":false}');
INSERT INTO "game_events" VALUES('3EnK2IzyzJ',7,'{"at":1800000089230,"seat":1,"clocks":[599740,599740],"lag_quota":5000,"kind":"moved","color":"white","point":"e15","redone":false}');
INSERT INTO "game_events" VALUES('3EnK2IzyzJ',8,'{"at":1800000089360,"seat":0,"clocks":[599610,599740],"lag_quota":6000,"kind":"moved","color":"black","point":"d1","redone":false}');
INSERT INTO "game_events" VALUES('3EnK2IzyzJ',9,'{"at":1800000089490,"seat":1,"clocks":[599610,599610],"lag_quota":6000,"kind":"moved","color":"white","point":"g15","redone":false}');
INSERT INTO "game_events" VALUES('3EnK2IzyzJ',10,'{"at":1800000089620,"seat":0,"clocks":[599480,599610],"lag_quota":7000,"kind":"moved","color":"black","point":"e1","redone":false}');
INSERT INTO "game_events" VALUES('3EnK2IzyzJ',11,'{"kind":"ended","at":1800000089620,"result":{"winner":0,"reason":"five"},"clocks":[599480,599610],"line":["a1","b1","c1","d1","e1"]}');
INSERT INTO "game_events" VALUES('3ptM2xwLqC',1,'{"kind":"started","at":1800000100280,"settings":{"rule":"freestyle","size":15,"opening":"free","fouls":"refuse","clock":{"initial":600,"increment":0},"rated":true,"setup":null},"solo":false}');
INSERT INTO "game_events" VALUES('3ptM2xwLqC',2,'{"at":1800000100410,"seat":0,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"black","point":"h8","redone":false}');
INSERT INTO "game_events" VALUES('3ptM2xwLqC',3,'{"at":1800000100540,"seat":1,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"white","point":"i9","redone":false}');
INSERT INTO "game_events" VALUES('3ptM2xwLqC',4,'{"kind":"offered","at":1800000100670,"seat":0,"offer":"draw"}');
INSERT INTO "game_events" VALUES('3ptM2xwLqC',5,'{"kind":"ended","at":1800000100800,"result":{"winner":null,"reason":"agreement"},"clocks":[599740,600000],"line":[]}');
INSERT INTO "game_events" VALUES('3rPbx0RSHt',1,'{"kind":"started","at":1800000098330,"settings":{"rule":"freestyle","size":15,"opening":"free","fouls":"refuse","clock":{"initial":600,"increment":0},"rated":true,"setup":null},"solo":false}');
INSERT INTO "game_events" VALUES('3rPbx0RSHt',2,'{"at":1800000098460,"seat":0,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"black","point":"h8","redone":false}');
INSERT INTO "game_events" VALUES('3rPbx0RSHt',3,'{"at":1800000098590,"seat":1,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"white","point":"i9","redone":false}');
INSERT INTO "game_events" VALUES('3rPbx0RSHt',4,'{"kind":"ended","at":1800000098720,"result":{"winner":1,"reason":"resignation"},"clocks":[599870,600000],"line":[]}');
INSERT INTO "game_events" VALUES('4LMHeZ4Ljw',1,'{"kind":"started","at":1800000103660,"settings":{"rule":"freestyle","size":15,"opening":"free","fouls":"refuse","clock":{"initial":600,"increment":0},"rated":false,"setup":null},"solo":true}');
INSERT INTO "game_events" VALUES('4LMHeZ4Ljw',2,'{"at":1800000103790,"seat":0,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"black","point":"h8","redone":false}');
INSERT INTO "game_events" VALUES('4LMHeZ4Ljw',3,'{"at":1800000103790,"seat":1,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"white","point":"a1","redone":false}');
INSERT INTO "game_events" VALUES('4LMHeZ4Ljw',4,'{"kind":"ended","at":1800000103920,"result":{"winner":1,"reason":"resignation"},"clocks":[599870,600000],"line":[]}');
INSERT INTO "game_events" VALUES('5jYZ5ezXJy',1,'{"kind":"started","at":1800000020460,"settings":{"rule":"renju","size":15,"opening":"taraguchi10","fouls":"refuse","clock":{"initial":600,"increment":0},"rated":false,"setup":null},"solo":false}');
INSERT INTO "game_events" VALUES('5jYZ5ezXJy',2,'{"at":1800000020590,"seat":0,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"black","point":"h8","redone":false}');
INSERT INTO "game_events" VALUES('5jYZ5ezXJy',3,'{"at":1800000020720,"seat":1,"clocks":[600000,599870],"lag_quota":4000,"kind":"color_chosen","color":"black"}');
INSERT INTO "game_events" VALUES('5jYZ5ezXJy',4,'{"at":1800000020850,"seat":0,"clocks":[599871,599870],"lag_quota":3999,"kind":"moved","color":"white","point":"h9","redone":false}');
INSERT INTO "game_events" VALUES('5jYZ5ezXJy',5,'{"at":1800000020980,"seat":1,"clocks":[599871,599740],"lag_quota":5000,"kind":"color_chosen","color":"white"}');
INSERT INTO "game_events" VALUES('5jYZ5ezXJy',6,'{"at":1800000021110,"seat":0,"clocks":[599742,599740],"lag_quota":4998,"kind":"moved","color":"black","point":"j10","redone":false}');
INSERT INTO "game_events" VALUES('5jYZ5ezXJy',7,'{"at":1800000021240,"seat":1,"clocks":[599742,599610],"lag_quota":6000,"kind":"color_chosen","color":"black"}');
INSERT INTO "game_events" VALUES('5jYZ5ezXJy',8,'{"at":1800000021370,"seat":0,"clocks":[599613,599610],"lag_quota":5997,"kind":"moved","color":"white","point":"g7","redone":false}');
INSERT INTO "game_events" VALUES('5jYZ5ezXJy',9,'{"at":1800000021500,"seat":1,"clocks":[599613,599480],"lag_quota":7000,"kind":"color_chosen","color":"white"}');
INSERT INTO "game_events" VALUES('5jYZ5ezXJy',10,'{"at":1800000021630,"seat":0,"clocks":[599484,599480],"lag_quota":6996,"kind":"moved","color":"black","point":"k7","redone":false}');
INSERT INTO "game_events" VALUES('5jYZ5ezXJy',11,'{"at":1800000021760,"seat":1,"clocks":[599484,599350],"lag_quota":7000,"kind":"color_chosen","color":"black"}');
INSERT INTO "game_events" VALUES('5jYZ5ezXJy',12,'{"at":1800000021890,"seat":0,"clocks":[599355,599350],"lag_quota":7000,"kind":"moved","color":"white","point":"a15","redone":false}');
INSERT INTO "game_events" VALUES('5jYZ5ezXJy',13,'{"at":1800000022020,"seat":1,"clocks":[599355,599220],"lag_quota":7000,"kind":"moved","color":"black","point":"a1","redone":false}');
INSERT INTO "game_events" VALUES('5jYZ5ezXJy',14,'{"at":1800000022150,"seat":0,"clocks":[599226,599220],"lag_quota":7000,"kind":"moved","color":"white","point":"c15","redone":false}');
INSERT INTO "game_events" VALUES('5jYZ5ezXJy',15,'{"at":1800000022280,"seat":1,"clocks":[599226,599090],"lag_quota":7000,"kind":"moved","color":"black","point":"b1","redone":false}');
INSERT INTO "game_events" VALUES('5jYZ5ezXJy',16,'{"at":1800000022410,"seat":0,"clocks":[599096,599090],"lag_quota":7000,"kind":"moved","color":"white","point":"e15","redone":false}');
INSERT INTO "game_events" VALUES('5jYZ5ezXJy',17,'{"at":1800000022540,"seat":1,"clocks":[599096,598960],"lag_quota":7000,"kind":"moved","color":"black","point":"c1","redone":false}');
INSERT INTO "game_events" VALUES('5jYZ5ezXJy',18,'{"at":1800000022670,"seat":0,"clocks":[598966,598960],"lag_quota":7000,"kind":"moved","color":"white","point":"g15","redone":false}');
INSERT INTO "game_events" VALUES('5jYZ5ezXJy',19,'{"at":1800000022800,"seat":1,"clocks":[598966,598830],"lag_quota":7000,"kind":"moved","color":"black","point":"d1","redone":false}');
INSERT INTO "game_events" VALUES('5jYZ5ezXJy',20,'{"at":1800000022930,"seat":0,"clocks":[598836,598830],"lag_quota":7000,"kind":"moved","color":"white","point":"i15","redone":false}');
INSERT INTO "game_events" VALUES('5jYZ5ezXJy',21,'{"at":1800000023060,"seat":1,"clocks":[598836,598700],"lag_quota":7000,"kind":"moved","color":"black","point":"e1","redone":false}');
INSERT INTO "game_events" VALUES('5jYZ5ezXJy',22,'{"kind":"ended","at":1800000023060,"result":{"winner":1,"reason":"five"},"clocks":[598836,598700],"line":["a1","b1","c1","d1","e1"]}');
INSERT INTO "game_events" VALUES('66EAAyiEyN',1,'{"kind":"started","at":1800000104700,"settings":{"rule":"freestyle","size":15,"opening":"free","fouls":"refuse","clock":{"initial":600,"increment":0},"rated":true,"setup":null},"solo":false}');
INSERT INTO "game_events" VALUES('66EAAyiEyN',2,'{"at":1800000104830,"seat":0,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"black","point":"h8","redone":false}');
INSERT INTO "game_events" VALUES('66EAAyiEyN',3,'{"at":1800000104960,"seat":1,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"white","point":"i9","redone":false}');
INSERT INTO "game_events" VALUES('66EAAyiEyN',4,'{"at":1800000105090,"seat":0,"clocks":[599870,600000],"lag_quota":4000,"kind":"moved","color":"black","point":"j10","redone":false}');
INSERT INTO "game_events" VALUES('66EAAyiEyN',5,'{"kind":"resumed","at":1800000197620,"refund":90000}');
INSERT INTO "game_events" VALUES('6aX8a5cY9C',1,'{"kind":"started","at":1800000201910,"settings":{"rule":"renju","size":15,"opening":"pro","fouls":"refuse","clock":{"initial":600,"increment":0},"rated":false,"setup":null},"solo":false}');
INSERT INTO "game_events" VALUES('6aX8a5cY9C',2,'{"at":1800000202040,"seat":0,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"black","point":"h8","redone":false}');
INSERT INTO "game_events" VALUES('6oOnbgCpbk',1,'{"kind":"started","at":1800000026050,"settings":{"rule":"renju","size":15,"opening":"free","fouls":"lose","clock":{"initial":600,"increment":0},"rated":false,"setup":null},"solo":false}');
INSERT INTO "game_events" VALUES('6oOnbgCpbk',2,'{"at":1800000026180,"seat":0,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"black","point":"g8","redone":false}');
INSERT INTO "game_events" VALUES('6oOnbgCpbk',3,'{"at":1800000026310,"seat":1,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"white","point":"a1","redone":false}');
INSERT INTO "game_events" VALUES('6oOnbgCpbk',4,'{"at":1800000026440,"seat":0,"clocks":[599870,600000],"lag_quota":4000,"kind":"moved","color":"black","point":"i8","redone":false}');
INSERT INTO "game_events" VALUES('6oOnbgCpbk',5,'{"at":1800000026570,"seat":1,"clocks":[599870,599870],"lag_quota":4000,"kind":"moved","color":"white","point":"a3","redone":false}');
INSERT INTO "game_events" VALUES('6oOnbgCpbk',6,'{"at":1800000026700,"seat":0,"clocks":[599740,599870],"lag_quota":5000,"kind":"moved","color":"black","point":"h7","redone":false}');
INSERT INTO "game_events" VALUES('6oOnbgCpbk',7,'{"at":1800000026830,"seat":1,"clocks":[599740,599740],"lag_quota":5000,"kind":"moved","color":"white","point":"a5","redone":false}');
INSERT INTO "game_events" VALUES('6oOnbgCpbk',8,'{"at":1800000026960,"seat":0,"clocks":[599610,599740],"lag_quota":6000,"kind":"moved","color":"black","point":"h9","redone":false}');
INSERT INTO "game_events" VALUES('6oOnbgCpbk',9,'{"at":1800000027090,"seat":1,"clocks":[599610,599610],"lag_quota":6000,"kind":"moved","color":"white","point":"a7","redone":false}');
INSERT INTO "game_events" VALUES('6oOnbgCpbk',10,'{"at":1800000027220,"seat":0,"clocks":[599480,599610],"lag_quota":7000,"kind":"moved","color":"black","point":"h8","redone":false}');
INSERT INTO "game_events" VALUES('6oOnbgCpbk',11,'{"kind":"ended","at":1800000027220,"result":{"winner":1,"reason":"foul"},"clocks":[599480,599610],"line":[]}');
INSERT INTO "game_events" VALUES('8R7PrltWjw',1,'{"kind":"started","at":1800000202950,"settings":{"rule":"renju","size":15,"opening":"yamaguchi","fouls":"refuse","clock":{"initial":600,"increment":0},"rated":false,"setup":null},"solo":false}');
INSERT INTO "game_events" VALUES('8R7PrltWjw',2,'{"at":1800000203080,"seat":0,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"black","point":"h8","redone":false}');
INSERT INTO "game_events" VALUES('8R7PrltWjw',3,'{"at":1800000203210,"seat":0,"clocks":[599870,600000],"lag_quota":4000,"kind":"moved","color":"white","point":"h9","redone":false}');
INSERT INTO "game_events" VALUES('8R7PrltWjw',4,'{"at":1800000203340,"seat":0,"clocks":[599740,600000],"lag_quota":5000,"kind":"moved","color":"black","point":"j10","redone":false}');
INSERT INTO "game_events" VALUES('8YtbcIa9GN',1,'{"kind":"started","at":1800000097680,"settings":{"rule":"freestyle","size":15,"opening":"free","fouls":"refuse","clock":{"initial":600,"increment":0},"rated":true,"setup":null},"solo":false}');
INSERT INTO "game_events" VALUES('8YtbcIa9GN',2,'{"at":1800000097810,"seat":0,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"black","point":"h8","redone":false}');
INSERT INTO "game_events" VALUES('8YtbcIa9GN',3,'{"at":1800000097940,"seat":1,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"white","point":"i9","redone":false}');
INSERT INTO "game_events" VALUES('8YtbcIa9GN',4,'{"kind":"ended","at":1800000098070,"result":{"winner":1,"reason":"resignation"},"clocks":[599870,600000],"line":[]}');
INSERT INTO "game_events" VALUES('8oYOKw7weW',1,'{"kind":"started","at":1800000095730,"settings":{"rule":"freestyle","size":15,"opening":"free","fouls":"refuse","clock":{"initial":600,"increment":0},"rated":true,"setup":null},"solo":false}');
INSERT INTO "game_events" VALUES('8oYOKw7weW',2,'{"at":1800000095860,"seat":0,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"black","point":"h8","redone":false}');
INSERT INTO "game_events" VALUES('8oYOKw7weW',3,'{"at":1800000095990,"seat":1,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"white","point":"i9","redone":false}');
INSERT INTO "game_events" VALUES('8oYOKw7weW',4,'{"kind":"ended","at":1800000096120,"result":{"winner":1,"reason":"resignation"},"clocks":[599870,600000],"line":[]}');
INSERT INTO "game_events" VALUES('9FZNxABkbL',1,'{"kind":"started","at":1800000095080,"settings":{"rule":"freestyle","size":15,"opening":"free","fouls":"refuse","clock":{"initial":600,"increment":0},"rated":true,"setup":null},"solo":false}');
INSERT INTO "game_events" VALUES('9FZNxABkbL',2,'{"at":1800000095210,"seat":0,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"black","point":"h8","redone":false}');
INSERT INTO "game_events" VALUES('9FZNxABkbL',3,'{"at":1800000095340,"seat":1,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"white","point":"i9","redone":false}');
INSERT INTO "game_events" VALUES('9FZNxABkbL',4,'{"kind":"ended","at":1800000095470,"result":{"winner":1,"reason":"resignation"},"clocks":[599870,600000],"line":[]}');
INSERT INTO "game_events" VALUES('9Iyuk9Stqa',1,'{"kind":"started","at":1800000103140,"settings":{"rule":"freestyle","size":15,"opening":"free","fouls":"refuse","clock":null,"rated":false,"setup":null},"solo":true}');
INSERT INTO "game_events" VALUES('9Iyuk9Stqa',2,'{"at":1800000103270,"seat":0,"clocks":null,"lag_quota":0,"kind":"moved","color":"black","point":"h8","redone":false}');
INSERT INTO "game_events" VALUES('9Iyuk9Stqa',3,'{"at":1800000103270,"seat":1,"clocks":null,"lag_quota":0,"kind":"moved","color":"white","point":"e8","redone":false}');
INSERT INTO "game_events" VALUES('9Iyuk9Stqa',4,'{"kind":"sides_changed","at":1800000103400,"clocks":null}');
INSERT INTO "game_events" VALUES('9Iyuk9Stqa',5,'{"at":1800000103400,"seat":1,"clocks":null,"lag_quota":0,"kind":"moved","color":"black","point":"g7","redone":false}');
INSERT INTO "game_events" VALUES('9Iyuk9Stqa',6,'{"kind":"ended","at":1800000103530,"result":{"winner":1,"reason":"resignation"},"clocks":null,"line":[]}');
INSERT INTO "game_events" VALUES('A6KxpMCZzn',1,'{"kind":"started","at":1800000000260,"settings":{"rule":"freestyle","size":15,"opening":"free","fouls":"refuse","clock":{"initial":600,"increment":0},"rated":false,"setup":null},"solo":false}');
INSERT INTO "game_events" VALUES('A6KxpMCZzn',2,'{"at":1800000000390,"seat":0,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"black","point":"a1","redone":false}');
INSERT INTO "game_events" VALUES('A6KxpMCZzn',3,'{"at":1800000000520,"seat":1,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"white","point":"a15","redone":false}');
INSERT INTO "game_events" VALUES('A6KxpMCZzn',4,'{"at":1800000000650,"seat":0,"clocks":[599870,600000],"lag_quota":4000,"kind":"moved","color":"black","point":"b1","redone":false}');
INSERT INTO "game_events" VALUES('A6KxpMCZzn',5,'{"at":1800000000780,"seat":1,"clocks":[599870,599870],"lag_quota":4000,"kind":"moved","color":"white","point":"c15","redone":false}');
INSERT INTO "game_events" VALUES('A6KxpMCZzn',6,'{"at":1800000000910,"seat":0,"clocks":[599740,599870],"lag_quota":5000,"kind":"moved","color":"black","point":"c1","redone":false}');
INSERT INTO "game_events" VALUES('A6KxpMCZzn',7,'{"at":1800000001040,"seat":1,"clocks":[599740,599740],"lag_quota":5000,"kind":"moved","color":"white","point":"e15","redone":false}');
INSERT INTO "game_events" VALUES('A6KxpMCZzn',8,'{"at":1800000001170,"seat":0,"clocks":[599610,599740],"lag_quota":6000,"kind":"moved","color":"black","point":"d1","redone":false}');
INSERT INTO "game_events" VALUES('A6KxpMCZzn',9,'{"at":1800000001300,"seat":1,"clocks":[599610,599610],"lag_quota":6000,"kind":"moved","color":"white","point":"g15","redone":false}');
INSERT INTO "game_events" VALUES('A6KxpMCZzn',10,'{"at":1800000001430,"seat":0,"clocks":[599480,599610],"lag_quota":7000,"kind":"moved","color":"black","point":"e1","redone":false}');
INSERT INTO "game_events" VALUES('A6KxpMCZzn',11,'{"kind":"ended","at":1800000001430,"result":{"winner":0,"reason":"five"},"clocks":[599480,599610],"line":["a1","b1","c1","d1","e1"]}');
INSERT INTO "game_events" VALUES('AHcmqVvLyn',1,'{"kind":"started","at":1800000091440,"settings":{"rule":"renju","size":15,"opening":"free","fouls":"refuse","clock":{"initial":600,"increment":0},"rated":true,"setup":null},"solo":false}');
INSERT INTO "game_events" VALUES('AHcmqVvLyn',2,'{"at":1800000091570,"seat":0,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"black","point":"a1","redone":false}');
INSERT INTO "game_events" VALUES('AHcmqVvLyn',3,'{"at":1800000091700,"seat":1,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"white","point":"a15","redone":false}');
INSERT INTO "game_events" VALUES('AHcmqVvLyn',4,'{"at":1800000091830,"seat":0,"clocks":[599870,600000],"lag_quota":4000,"kind":"moved","color":"black","point":"b1","redone":false}');
INSERT INTO "game_events" VALUES('AHcmqVvLyn',5,'{"at":1800000091960,"seat":1,"clocks":[599870,599870],"lag_quota":4000,"kind":"moved","color":"white","point":"c15","redone":false}');
INSERT INTO "game_events" VALUES('AHcmqVvLyn',6,'{"at":1800000092090,"seat":0,"clocks":[599740,599870],"lag_quota":5000,"kind":"moved","color":"black","point":"c1","redone":false}');
INSERT INTO "game_events" VALUES('AHcmqVvLyn',7,'{"at":1800000092220,"seat":1,"clocks":[599740,599740],"lag_quota":5000,"kind":"moved","color":"white","point":"e15","redone":false}');
INSERT INTO "game_events" VALUES('AHcmqVvLyn',8,'{"at":1800000092350,"seat":0,"clocks":[599610,599740],"lag_quota":6000,"kind":"moved","color":"black","point":"d1","redone":false}');
INSERT INTO "game_events" VALUES('AHcmqVvLyn',9,'{"at":1800000092480,"seat":1,"clocks":[599610,599610],"lag_quota":6000,"kind":"moved","color":"white","point":"g15","redone":false}');
INSERT INTO "game_events" VALUES('AHcmqVvLyn',10,'{"at":1800000092610,"seat":0,"clocks":[599480,599610],"lag_quota":7000,"kind":"moved","color":"black","point":"e1","redone":false}');
INSERT INTO "game_events" VALUES('AHcmqVvLyn',11,'{"kind":"ended","at":1800000092610,"result":{"winner":0,"reason":"five"},"clocks":[599480,599610],"line":["a1","b1","c1","d1","e1"]}');
INSERT INTO "game_events" VALUES('D8UExsIMeZ',1,'{"kind":"started","at":1800000104180,"settings":{"rule":"freestyle","size":15,"opening":"free","fouls":"refuse","clock":{"initial":600,"increment":0},"rated":false,"setup":{"black":["a1","b1","c1","d1"],"white":["h8","h9","j10"],"first":"black","moves":[]}},"solo":true}');
INSERT INTO "game_events" VALUES('DYJJr6QUEh',1,'{"kind":"started","at":1800000012790,"settings":{"rule":"renju","size":15,"opening":"rif","fouls":"refuse","clock":{"initial":600,"increment":0},"rated":false,"setup":null},"solo":false}');
INSERT INTO "game_events" VALUES('DYJJr6QUEh',2,'{"at":1800000012920,"seat":0,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"black","point":"h8","redone":false}');
INSERT INTO "game_events" VALUES('DYJJr6QUEh',3,'{"at":1800000013050,"seat":0,"clocks":[599871,600000],"lag_quota":3999,"kind":"moved","color":"white","point":"h9","redone":false}');
INSERT INTO "game_events" VALUES('DYJJr6QUEh',4,'{"at":1800000013180,"seat":0,"clocks":[599742,600000],"lag_quota":4998,"kind":"moved","color":"black","point":"j10","redone":false}');
INSERT INTO "game_events" VALUES('DYJJr6QUEh',5,'{"at":1800000013310,"seat":1,"clocks":[599742,599870],"lag_quota":4000,"kind":"color_chosen","color":"black"}');
INSERT INTO "game_events" VALUES('DYJJr6QUEh',6,'{"at":1800000013440,"seat":0,"clocks":[599613,599870],"lag_quota":5997,"kind":"moved","color":"white","point":"g7","redone":false}');
INSERT INTO "game_events" VALUES('DYJJr6QUEh',7,'{"at":1800000013570,"seat":1,"clocks":[599613,599740],"lag_quota":5000,"kind":"proposed","points":["a4","b4"]}');
INSERT INTO "game_events" VALUES('DYJJr6QUEh',8,'{"at":1800000013700,"seat":0,"clocks":[599484,599740],"lag_quota":6996,"kind":"selected","color":"black","point":"b4"}');
INSERT INTO "game_events" VALUES('DYJJr6QUEh',9,'{"at":1800000013830,"seat":0,"clocks":[599355,599740],"lag_quota":7000,"kind":"moved","color":"white","point":"a1","redone":false}');
INSERT INTO "game_events" VALUES('DYJJr6QUEh',10,'{"at":1800000013960,"seat":1,"clocks":[599355,599610],"lag_quota":6000,"kind":"moved","color":"black","point":"a15","redone":false}');
INSERT INTO "game_events" VALUES('DYJJr6QUEh',11,'{"at":1800000014090,"seat":0,"clocks":[599226,599610],"lag_quota":7000,"kind":"moved","color":"white","point":"b1","redone":false}');
INSERT INTO "game_events" VALUES('DYJJr6QUEh',12,'{"at":1800000014220,"seat":1,"clocks":[599226,599480],"lag_quota":7000,"kind":"moved","color":"black","point":"c15","redone":false}');
INSERT INTO "game_events" VALUES('DYJJr6QUEh',13,'{"at":1800000014350,"seat":0,"clocks":[599097,599480],"lag_quota":7000,"kind":"moved","color":"white","point":"c1","redone":false}');
INSERT INTO "game_events" VALUES('DYJJr6QUEh',14,'{"at":1800000014480,"seat":1,"clocks":[599097,599350],"lag_quota":7000,"kind":"moved","color":"black","point":"e15","redone":false}');
INSERT INTO "game_events" VALUES('DYJJr6QUEh',15,'{"at":1800000014610,"seat":0,"clocks":[598968,599350],"lag_quota":7000,"kind":"moved","color":"white","point":"d1","redone":false}');
INSERT INTO "game_events" VALUES('DYJJr6QUEh',16,'{"at":1800000014740,"seat":1,"clocks":[598968,599220],"lag_quota":7000,"kind":"moved","color":"black","point":"g15","redone":false}');
INSERT INTO "game_events" VALUES('DYJJr6QUEh',17,'{"at":1800000014870,"seat":0,"clocks":[598839,599220],"lag_quota":7000,"kind":"moved","color":"white","point":"e1","redone":false}');
INSERT INTO "game_events" VALUES('DYJJr6QUEh',18,'{"kind":"ended","at":1800000014870,"result":{"winner":0,"reason":"five"},"clocks":[598839,599220],"line":["a1","b1","c1","d1","e1"]}');
INSERT INTO "game_events" VALUES('DaJrUNgeq9',1,'{"kind":"started","at":1800000201520,"settings":{"rule":"freestyle","size":15,"opening":"free","fouls":"refuse","clock":null,"rated":false,"setup":null},"solo":true}');
INSERT INTO "game_events" VALUES('DaJrUNgeq9',2,'{"at":1800000201650,"seat":0,"clocks":null,"lag_quota":0,"kind":"moved","color":"black","point":"h8","redone":false}');
INSERT INTO "game_events" VALUES('F5HDfYnvoC',1,'{"kind":"started","at":1800000104310,"settings":{"rule":"freestyle","size":15,"opening":"free","fouls":"refuse","clock":null,"rated":false,"setup":null},"solo":true}');
INSERT INTO "game_events" VALUES('F5HDfYnvoC',2,'{"at":1800000104440,"seat":0,"clocks":null,"lag_quota":0,"kind":"moved","color":"black","point":"h8","redone":false}');
INSERT INTO "game_events" VALUES('F5HDfYnvoC',3,'{"at":1800000104440,"seat":1,"clocks":null,"lag_quota":0,"kind":"moved","color":"white","point":"e5","redone":false}');
INSERT INTO "game_events" VALUES('F5HDfYnvoC',4,'{"at":1800000197750,"seat":0,"clocks":null,"lag_quota":0,"kind":"moved","color":"black","point":"a1","redone":false}');
INSERT INTO "game_events" VALUES('FBzJIqPnzq',1,'{"kind":"started","at":1800000027480,"settings":{"rule":"renju_both","size":15,"opening":"free","fouls":"claim","clock":{"initial":600,"increment":0},"rated":false,"setup":null},"solo":false}');
INSERT INTO "game_events" VALUES('FBzJIqPnzq',2,'{"at":1800000027610,"seat":0,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"black","point":"o15","redone":false}');
INSERT INTO "game_events" VALUES('FBzJIqPnzq',3,'{"kind":"claim_failed","at":1800000027740,"seat":1,"penalty":30000}');
INSERT INTO "game_events" VALUES('FBzJIqPnzq',4,'{"at":1800000027870,"seat":1,"clocks":[600000,570000],"lag_quota":3000,"kind":"moved","color":"white","point":"o1","redone":false}');
INSERT INTO "game_events" VALUES('FBzJIqPnzq',5,'{"at":1800000028000,"seat":0,"clocks":[599870,570000],"lag_quota":4000,"kind":"moved","color":"black","point":"g8","redone":false}');
INSERT INTO "game_events" VALUES('FBzJIqPnzq',6,'{"at":1800000028130,"seat":1,"clocks":[599870,569870],"lag_quota":4000,"kind":"moved","color":"white","point":"a1","redone":false}');
INSERT INTO "game_events" VALUES('FBzJIqPnzq',7,'{"at":1800000028260,"seat":0,"clocks":[599740,569870],"lag_quota":5000,"kind":"moved","color":"black","point":"i8","redone":false}');
INSERT INTO "game_events" VALUES('FBzJIqPnzq',8,'{"at":1800000028390,"seat":1,"clocks":[599740,569740],"lag_quota":5000,"kind":"moved","color":"white","point":"a3","redone":false}');
INSERT INTO "game_events" VALUES('FBzJIqPnzq',9,'{"at":1800000028520,"seat":0,"clocks":[599610,569740],"lag_quota":6000,"kind":"moved","color":"black","point":"h7","redone":false}');
INSERT INTO "game_events" VALUES('FBzJIqPnzq',10,'{"at":1800000028650,"seat":1,"clocks":[599610,569610],"lag_quota":6000,"kind":"moved","color":"white","point":"a5","redone":false}');
INSERT INTO "game_events" VALUES('FBzJIqPnzq',11,'{"at":1800000028780,"seat":0,"clocks":[599480,569610],"lag_quota":7000,"kind":"moved","color":"black","point":"h9","redone":false}');
INSERT INTO "game_events" VALUES('FBzJIqPnzq',12,'{"at":1800000028910,"seat":1,"clocks":[599480,569480],"lag_quota":7000,"kind":"moved","color":"white","point":"a7","redone":false}');
INSERT INTO "game_events" VALUES('FBzJIqPnzq',13,'{"at":1800000029040,"seat":0,"clocks":[599350,569480],"lag_quota":7000,"kind":"moved","color":"black","point":"h8","redone":false}');
INSERT INTO "game_events" VALUES('FBzJIqPnzq',14,'{"kind":"ended","at":1800000029170,"result":{"winner":1,"reason":"foul"},"clocks":[599350,569350],"line":[]}');
INSERT INTO "game_events" VALUES('HPrFTrCO2W',1,'{"kind":"started","at":1800000001740,"settings":{"rule":"freestyle","size":15,"opening":"free","fouls":"refuse","clock":{"initial":600,"increment":0},"rated":false,"setup":null},"solo":false}');
INSERT INTO "game_events" VALUES('HPrFTrCO2W',2,'{"at":1800000001870,"seat":0,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"black","point":"a1","redone":false}');
INSERT INTO "game_events" VALUES('HPrFTrCO2W',3,'{"at":1800000002000,"seat":1,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"white","point":"a15","redone":false}');
INSERT INTO "game_events" VALUES('HPrFTrCO2W',4,'{"at":1800000002130,"seat":0,"clocks":[599871,600000],"lag_quota":3999,"kind":"moved","color":"black","point":"b1","redone":false}');
INSERT INTO "game_events" VALUES('HPrFTrCO2W',5,'{"at":1800000002260,"seat":1,"clocks":[599871,599871],"lag_quota":3999,"kind":"moved","color":"white","point":"c15","redone":false}');
INSERT INTO "game_events" VALUES('HPrFTrCO2W',6,'{"at":1800000002390,"seat":0,"clocks":[599742,599871],"lag_quota":4998,"kind":"moved","color":"black","point":"c1","redone":false}');
INSERT INTO "game_events" VALUES('HPrFTrCO2W',7,'{"at":1800000002520,"seat":1,"clocks":[599742,599742],"lag_quota":4998,"kind":"moved","color":"white","point":"e15","redone":false}');
INSERT INTO "game_events" VALUES('HPrFTrCO2W',8,'{"at":1800000002650,"seat":0,"clocks":[599613,599742],"lag_quota":5997,"kind":"moved","color":"black","point":"d1","redone":false}');
INSERT INTO "game_events" VALUES('HPrFTrCO2W',9,'{"at":1800000002780,"seat":1,"clocks":[599613,599613],"lag_quota":5997,"kind":"moved","color":"white","point":"g15","redone":false}');
INSERT INTO "game_events" VALUES('HPrFTrCO2W',10,'{"at":1800000002910,"seat":0,"clocks":[599484,599613],"lag_quota":6996,"kind":"moved","color":"black","point":"e1","redone":false}');
INSERT INTO "game_events" VALUES('HPrFTrCO2W',11,'{"kind":"ended","at":1800000002910,"result":{"winner":0,"reason":"five"},"clocks":[599484,599613],"line":["a1","b1","c1","d1","e1"]}');
INSERT INTO "game_events" VALUES('HqVDTRgMdZ',1,'{"kind":"started","at":1800000098980,"settings":{"rule":"freestyle","size":15,"opening":"free","fouls":"refuse","clock":{"initial":600,"increment":0},"rated":true,"setup":null},"solo":false}');
INSERT INTO "game_events" VALUES('HqVDTRgMdZ',2,'{"at":1800000099110,"seat":0,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"black","point":"h8","redone":false}');
INSERT INTO "game_events" VALUES('HqVDTRgMdZ',3,'{"at":1800000099240,"seat":1,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"white","point":"i9","redone":false}');
INSERT INTO "game_events" VALUES('HqVDTRgMdZ',4,'{"kind":"ended","at":1800000099370,"result":{"winner":0,"reason":"resignation"},"clocks":[599870,600000],"line":[]}');
INSERT INTO "game_events" VALUES('J1BDUWjZ5w',1,'{"kind":"started","at":1800000006940,"settings":{"rule":"renju_both","size":15,"opening":"long_pro","fouls":"refuse","clock":{"initial":600,"increment":0},"rated":false,"setup":null},"solo":false}');
INSERT INTO "game_events" VALUES('J1BDUWjZ5w',2,'{"at":1800000007070,"seat":0,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"black","point":"h8","redone":false}');
INSERT INTO "game_events" VALUES('J1BDUWjZ5w',3,'{"at":1800000007200,"seat":1,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"white","point":"h9","redone":false}');
INSERT INTO "game_events" VALUES('J1BDUWjZ5w',4,'{"at":1800000007330,"seat":0,"clocks":[599871,600000],"lag_quota":3999,"kind":"moved","color":"black","point":"m9","redone":false}');
INSERT INTO "game_events" VALUES('J1BDUWjZ5w',5,'{"at":1800000007460,"seat":1,"clocks":[599871,599871],"lag_quota":3999,"kind":"moved","color":"white","point":"a1","redone":false}');
INSERT INTO "game_events" VALUES('J1BDUWjZ5w',6,'{"at":1800000007590,"seat":0,"clocks":[599742,599871],"lag_quota":4998,"kind":"moved","color":"black","point":"a15","redone":false}');
INSERT INTO "game_events" VALUES('J1BDUWjZ5w',7,'{"at":1800000007720,"seat":1,"clocks":[599742,599742],"lag_quota":4998,"kind":"moved","color":"white","point":"b1","redone":false}');
INSERT INTO "game_events" VALUES('J1BDUWjZ5w',8,'{"at":1800000007850,"seat":0,"clocks":[599613,599742],"lag_quota":5997,"kind":"moved","color":"black","point":"c15","redone":false}');
INSERT INTO "game_events" VALUES('J1BDUWjZ5w',9,'{"at":1800000007980,"seat":1,"clocks":[599613,599613],"lag_quota":5997,"kind":"moved","color":"white","point":"c1","redone":false}');
INSERT INTO "game_events" VALUES('J1BDUWjZ5w',10,'{"at":1800000008110,"seat":0,"clocks":[599484,599613],"lag_quota":6996,"kind":"moved","color":"black","point":"e15","redone":false}');
INSERT INTO "game_events" VALUES('J1BDUWjZ5w',11,'{"at":1800000008240,"seat":1,"clocks":[599484,599484],"lag_quota":6996,"kind":"moved","color":"white","point":"d1","redone":false}');
INSERT INTO "game_events" VALUES('J1BDUWjZ5w',12,'{"at":1800000008370,"seat":0,"clocks":[599355,599484],"lag_quota":7000,"kind":"moved","color":"black","point":"g15","redone":false}');
INSERT INTO "game_events" VALUES('J1BDUWjZ5w',13,'{"at":1800000008500,"seat":1,"clocks":[599355,599354],"lag_quota":7000,"kind":"moved","color":"white","point":"e1","redone":false}');
INSERT INTO "game_events" VALUES('J1BDUWjZ5w',14,'{"kind":"ended","at":1800000008500,"result":{"winner":1,"reason":"five"},"clocks":[599355,599354],"line":["a1","b1","c1","d1","e1"]}');
INSERT INTO "game_events" VALUES('J7iRW2PUZQ',1,'{"kind":"started","at":1800000029430,"settings":{"rule":"renju","size":15,"opening":"free","fouls":"refuse","clock":{"initial":600,"increment":0},"rated":false,"setup":null},"solo":false}');
INSERT INTO "game_events" VALUES('J7iRW2PUZQ',2,'{"at":1800000029560,"seat":0,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"black","point":"h8","redone":false}');
INSERT INTO "game_events" VALUES('J7iRW2PUZQ',3,'{"at":1800000029690,"seat":1,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"white","point":"h9","redone":false}');
INSERT INTO "game_events" VALUES('J7iRW2PUZQ',4,'{"at":1800000029820,"seat":0,"clocks":[599870,600000],"lag_quota":4000,"kind":"moved","color":"black","point":"j10","redone":false}');
INSERT INTO "game_events" VALUES('J7iRW2PUZQ',5,'{"at":1800000029950,"seat":1,"clocks":[599870,599870],"lag_quota":4000,"kind":"moved","color":"white","point":null,"redone":false}');
INSERT INTO "game_events" VALUES('J7iRW2PUZQ',6,'{"at":1800000030080,"seat":0,"clocks":[599740,599870],"lag_quota":5000,"kind":"moved","color":"black","point":"g7","redone":false}');
INSERT INTO "game_events" VALUES('J7iRW2PUZQ',7,'{"at":1800000030210,"seat":1,"clocks":[599740,599740],"lag_quota":5000,"kind":"moved","color":"white","point":null,"redone":false}');
INSERT INTO "game_events" VALUES('J7iRW2PUZQ',8,'{"at":1800000030340,"seat":0,"clocks":[599610,599740],"lag_quota":6000,"kind":"moved","color":"black","point":null,"redone":false}');
INSERT INTO "game_events" VALUES('J7iRW2PUZQ',9,'{"kind":"ended","at":1800000030340,"result":{"winner":null,"reason":"passes"},"clocks":[599610,599740],"line":[]}');
INSERT INTO "game_events" VALUES('L4u74EIpgU',1,'{"kind":"started","at":1800000031380,"settings":{"rule":"freestyle","size":15,"opening":"free","fouls":"refuse","clock":{"initial":600,"increment":0},"rated":false,"setup":null},"solo":false}');
INSERT INTO "game_events" VALUES('L4u74EIpgU',2,'{"kind":"ended","at":1800000031510,"result":{"winner":null,"reason":"aborted"},"clocks":[600000,600000],"line":[]}');
INSERT INTO "game_events" VALUES('MA6o3wDCQP',1,'{"kind":"started","at":1800000202300,"settings":{"rule":"renju","size":15,"opening":"swap2","fouls":"refuse","clock":{"initial":600,"increment":0},"rated":false,"setup":null},"solo":false}');
INSERT INTO "game_events" VALUES('MA6o3wDCQP',2,'{"at":1800000202430,"seat":0,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"black","point":"h8","redone":false}');
INSERT INTO "game_events" VALUES('MA6o3wDCQP',3,'{"at":1800000202560,"seat":0,"clocks":[599870,600000],"lag_quota":4000,"kind":"moved","color":"white","point":"h9","redone":false}');
INSERT INTO "game_events" VALUES('MA6o3wDCQP',4,'{"at":1800000202690,"seat":0,"clocks":[599740,600000],"lag_quota":5000,"kind":"moved","color":"black","point":"j10","redone":false}');
INSERT INTO "game_events" VALUES('MqNck5ykHt',1,'{"kind":"started","at":1800000100930,"settings":{"rule":"freestyle","size":15,"opening":"free","fouls":"refuse","clock":null,"rated":false,"setup":null},"solo":true}');
INSERT INTO "game_events" VALUES('MqNck5ykHt',2,'{"at":1800000101060,"seat":0,"clocks":null,"lag_quota":0,"kind":"moved","color":"black","point":"h8","redone":false}');
INSERT INTO "game_events" VALUES('MqNck5ykHt',3,'{"at":1800000101190,"seat":1,"clocks":null,"lag_quota":0,"kind":"moved","color":"white","point":"i9","redone":false}');
INSERT INTO "game_events" VALUES('MqNck5ykHt',4,'{"at":1800000101320,"seat":0,"clocks":null,"lag_quota":0,"kind":"moved","color":"black","point":"j10","redone":false}');
INSERT INTO "game_events" VALUES('MqNck5ykHt',5,'{"kind":"offered","at":1800000101450,"seat":0,"offer":"undo"}');
INSERT INTO "game_events" VALUES('MqNck5ykHt',6,'{"kind":"undone","at":1800000101580,"seat":0,"moves":1,"removed":["j10"],"clocks":null}');
INSERT INTO "game_events" VALUES('MqNck5ykHt',7,'{"at":1800000101710,"seat":0,"clocks":null,"lag_quota":0,"kind":"moved","color":"black","point":"j10","redone":true}');
INSERT INTO "game_events" VALUES('MqNck5ykHt',8,'{"at":1800000101840,"seat":1,"clocks":null,"lag_quota":0,"kind":"moved","color":"white","point":"a15","redone":false}');
INSERT INTO "game_events" VALUES('MqNck5ykHt',9,'{"at":1800000101970,"seat":0,"clocks":null,"lag_quota":0,"kind":"moved","color":"black","point":"a1","redone":false}');
INSERT INTO "game_events" VALUES('MqNck5ykHt',10,'{"at":1800000102100,"seat":1,"clocks":null,"lag_quota":0,"kind":"moved","color":"white","point":"c15","redone":false}');
INSERT INTO "game_events" VALUES('MqNck5ykHt',11,'{"at":1800000102230,"seat":0,"clocks":null,"lag_quota":0,"kind":"moved","color":"black","point":"b1","redone":false}');
INSERT INTO "game_events" VALUES('MqNck5ykHt',12,'{"at":1800000102360,"seat":1,"clocks":null,"lag_quota":0,"kind":"moved","color":"white","point":"e15","redone":false}');
INSERT INTO "game_events" VALUES('MqNck5ykHt',13,'{"at":1800000102490,"seat":0,"clocks":null,"lag_quota":0,"kind":"moved","color":"black","point":"c1","redone":false}');
INSERT INTO "game_events" VALUES('MqNck5ykHt',14,'{"at":1800000102620,"seat":1,"clocks":null,"lag_quota":0,"kind":"moved","color":"white","point":"g15","redone":false}');
INSERT INTO "game_events" VALUES('MqNck5ykHt',15,'{"at":1800000102750,"seat":0,"clocks":null,"lag_quota":0,"kind":"moved","color":"black","point":"d1","redone":false}');
INSERT INTO "game_events" VALUES('MqNck5ykHt',16,'{"at":1800000102880,"seat":1,"clocks":null,"lag_quota":0,"kind":"moved","color":"white","point":"i15","redone":false}');
INSERT INTO "game_events" VALUES('MqNck5ykHt',17,'{"at":1800000103010,"seat":0,"clocks":null,"lag_quota":0,"kind":"moved","color":"black","point":"e1","redone":false}');
INSERT INTO "game_events" VALUES('MqNck5ykHt',18,'{"kind":"ended","at":1800000103010,"result":{"winner":0,"reason":"five"},"clocks":null,"line":["a1","b1","c1","d1","e1"]}');
INSERT INTO "game_events" VALUES('Nxm2C8uMTV',1,'{"kind":"started","at":1800000008760,"settings":{"rule":"freestyle","size":15,"opening":"swap","fouls":"refuse","clock":{"initial":600,"increment":0},"rated":false,"setup":null},"solo":false}');
INSERT INTO "game_events" VALUES('Nxm2C8uMTV',2,'{"at":1800000008890,"seat":0,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"black","point":"h8","redone":false}');
INSERT INTO "game_events" VALUES('Nxm2C8uMTV',3,'{"at":1800000009020,"seat":0,"clocks":[599871,600000],"lag_quota":3999,"kind":"moved","color":"white","point":"h9","redone":false}');
INSERT INTO "game_events" VALUES('Nxm2C8uMTV',4,'{"at":1800000009150,"seat":0,"clocks":[599742,600000],"lag_quota":4998,"kind":"moved","color":"black","point":"j10","redone":false}');
INSERT INTO "game_events" VALUES('Nxm2C8uMTV',5,'{"at":1800000009280,"seat":1,"clocks":[599742,599870],"lag_quota":4000,"kind":"color_chosen","color":"black"}');
INSERT INTO "game_events" VALUES('Nxm2C8uMTV',6,'{"at":1800000009410,"seat":0,"clocks":[599613,599870],"lag_quota":5997,"kind":"moved","color":"white","point":"a1","redone":false}');
INSERT INTO "game_events" VALUES('Nxm2C8uMTV',7,'{"at":1800000009540,"seat":1,"clocks":[599613,599740],"lag_quota":5000,"kind":"moved","color":"black","point":"a15","redone":false}');
INSERT INTO "game_events" VALUES('Nxm2C8uMTV',8,'{"at":1800000009670,"seat":0,"clocks":[599484,599740],"lag_quota":6996,"kind":"moved","color":"white","point":"b1","redone":false}');
INSERT INTO "game_events" VALUES('Nxm2C8uMTV',9,'{"at":1800000009800,"seat":1,"clocks":[599484,599610],"lag_quota":6000,"kind":"moved","color":"black","point":"c15","redone":false}');
INSERT INTO "game_events" VALUES('Nxm2C8uMTV',10,'{"at":1800000009930,"seat":0,"clocks":[599355,599610],"lag_quota":7000,"kind":"moved","color":"white","point":"c1","redone":false}');
INSERT INTO "game_events" VALUES('Nxm2C8uMTV',11,'{"at":1800000010060,"seat":1,"clocks":[599355,599480],"lag_quota":7000,"kind":"moved","color":"black","point":"e15","redone":false}');
INSERT INTO "game_events" VALUES('Nxm2C8uMTV',12,'{"at":1800000010190,"seat":0,"clocks":[599226,599480],"lag_quota":7000,"kind":"moved","color":"white","point":"d1","redone":false}');
INSERT INTO "game_events" VALUES('Nxm2C8uMTV',13,'{"at":1800000010320,"seat":1,"clocks":[599226,599350],"lag_quota":7000,"kind":"moved","color":"black","point":"g15","redone":false}');
INSERT INTO "game_events" VALUES('Nxm2C8uMTV',14,'{"at":1800000010450,"seat":0,"clocks":[599097,599350],"lag_quota":7000,"kind":"moved","color":"white","point":"e1","redone":false}');
INSERT INTO "game_events" VALUES('Nxm2C8uMTV',15,'{"kind":"ended","at":1800000010450,"result":{"winner":0,"reason":"five"},"clocks":[599097,599350],"line":["a1","b1","c1","d1","e1"]}');
INSERT INTO "game_events" VALUES('P2PgyfsASg',1,'{"kind":"started","at":1800000204770,"settings":{"rule":"renju","size":15,"opening":"rif","fouls":"refuse","clock":{"initial":600,"increment":0},"rated":false,"setup":null},"solo":false}');
INSERT INTO "game_events" VALUES('P2PgyfsASg',2,'{"at":1800000204900,"seat":0,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"black","point":"h8","redone":false}');
INSERT INTO "game_events" VALUES('P2PgyfsASg',3,'{"at":1800000205030,"seat":0,"clocks":[599870,600000],"lag_quota":4000,"kind":"moved","color":"white","point":"h9","redone":false}');
INSERT INTO "game_events" VALUES('P2PgyfsASg',4,'{"at":1800000205160,"seat":0,"clocks":[599740,600000],"lag_quota":5000,"kind":"moved","color":"black","point":"j10","redone":false}');
INSERT INTO "game_events" VALUES('P2PgyfsASg',5,'{"at":1800000205290,"seat":1,"clocks":[599740,599872],"lag_quota":3998,"kind":"color_chosen","color":"black"}');
INSERT INTO "game_events" VALUES('P2PgyfsASg',6,'{"at":1800000205420,"seat":0,"clocks":[599610,599872],"lag_quota":6000,"kind":"moved","color":"white","point":"g7","redone":false}');
INSERT INTO "game_events" VALUES('P2PgyfsASg',7,'{"at":1800000205550,"seat":1,"clocks":[599610,599744],"lag_quota":4996,"kind":"proposed","points":["a4","b4"]}');
INSERT INTO "game_events" VALUES('QA1QjXU4mp',1,'{"kind":"started","at":1800000198270,"settings":{"rule":"freestyle","size":19,"opening":"free","fouls":"refuse","clock":null,"rated":false,"setup":null},"solo":false}');
INSERT INTO "game_events" VALUES('QA1QjXU4mp',2,'{"at":1800000198400,"seat":0,"clocks":null,"lag_quota":0,"kind":"moved","color":"black","point":"k10","redone":false}');
INSERT INTO "game_events" VALUES('QA1QjXU4mp',3,'{"at":1800000198530,"seat":1,"clocks":null,"lag_quota":0,"kind":"moved","color":"white","point":"l11","redone":false}');
INSERT INTO "game_events" VALUES('QA1QjXU4mp',4,'{"at":1800000198660,"seat":0,"clocks":null,"lag_quota":0,"kind":"moved","color":"black","point":"s19","redone":false}');
INSERT INTO "game_events" VALUES('SH58xVnelV',1,'{"kind":"started","at":1800000034240,"settings":{"rule":"freestyle","size":22,"opening":"free","fouls":"refuse","clock":{"initial":600,"increment":0},"rated":false,"setup":null},"solo":false}');
INSERT INTO "game_events" VALUES('SH58xVnelV',2,'{"at":1800000034370,"seat":0,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"black","point":"h8","redone":false}');
INSERT INTO "game_events" VALUES('SH58xVnelV',3,'{"at":1800000034500,"seat":1,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"white","point":"i9","redone":false}');
INSERT INTO "game_events" VALUES('SH58xVnelV',4,'{"kind":"ended","at":1800000034630,"result":{"winner":1,"reason":"resignation"},"clocks":[599870,600000],"line":[]}');
INSERT INTO "game_events" VALUES('TqETnOjFYl',1,'{"kind":"started","at":1800000010710,"settings":{"rule":"standard","size":15,"opening":"swap2","fouls":"refuse","clock":{"initial":600,"increment":0},"rated":false,"setup":null},"solo":false}');
INSERT INTO "game_events" VALUES('TqETnOjFYl',2,'{"at":1800000010840,"seat":0,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"black","point":"h8","redone":false}');
INSERT INTO "game_events" VALUES('TqETnOjFYl',3,'{"at":1800000010970,"seat":0,"clocks":[599871,600000],"lag_quota":3999,"kind":"moved","color":"white","point":"h9","redone":false}');
INSERT INTO "game_events" VALUES('TqETnOjFYl',4,'{"at":1800000011100,"seat":0,"clocks":[599742,600000],"lag_quota":4998,"kind":"moved","color":"black","point":"j10","redone":false}');
INSERT INTO "game_events" VALUES('TqETnOjFYl',5,'{"at":1800000011230,"seat":1,"clocks":[599742,599870],"lag_quota":4000,"kind":"color_chosen","color":"black"}');
INSERT INTO "game_events" VALUES('TqETnOjFYl',6,'{"at":1800000011360,"seat":0,"clocks":[599613,599870],"lag_quota":5997,"kind":"moved","color":"white","point":"a15","redone":false}');
INSERT INTO "game_events" VALUES('TqETnOjFYl',7,'{"at":1800000011490,"seat":1,"clocks":[599613,599740],"lag_quota":5000,"kind":"moved","color":"black","point":"a1","redone":false}');
INSERT INTO "game_events" VALUES('TqETnOjFYl',8,'{"at":1800000011620,"seat":0,"clocks":[599484,599740],"lag_quota":6996,"kind":"moved","color":"white","point":"c15","redone":false}');
INSERT INTO "game_events" VALUES('TqETnOjFYl',9,'{"at":1800000011750,"seat":1,"clocks":[599484,599610],"lag_quota":6000,"kind":"moved","color":"black","point":"b1","redone":false}');
INSERT INTO "game_events" VALUES('TqETnOjFYl',10,'{"at":1800000011880,"seat":0,"clocks":[599355,599610],"lag_quota":7000,"kind":"moved","color":"white","point":"e15","redone":false}');
INSERT INTO "game_events" VALUES('TqETnOjFYl',11,'{"at":1800000012010,"seat":1,"clocks":[599355,599480],"lag_quota":7000,"kind":"moved","color":"black","point":"c1","redone":false}');
INSERT INTO "game_events" VALUES('TqETnOjFYl',12,'{"at":1800000012140,"seat":0,"clocks":[599226,599480],"lag_quota":7000,"kind":"moved","color":"white","point":"g15","redone":false}');
INSERT INTO "game_events" VALUES('TqETnOjFYl',13,'{"at":1800000012270,"seat":1,"clocks":[599226,599350],"lag_quota":7000,"kind":"moved","color":"black","point":"d1","redone":false}');
INSERT INTO "game_events" VALUES('TqETnOjFYl',14,'{"at":1800000012400,"seat":0,"clocks":[599097,599350],"lag_quota":7000,"kind":"moved","color":"white","point":"i15","redone":false}');
INSERT INTO "game_events" VALUES('TqETnOjFYl',15,'{"at":1800000012530,"seat":1,"clocks":[599097,599220],"lag_quota":7000,"kind":"moved","color":"black","point":"e1","redone":false}');
INSERT INTO "game_events" VALUES('TqETnOjFYl',16,'{"kind":"ended","at":1800000012530,"result":{"winner":1,"reason":"five"},"clocks":[599097,599220],"line":["a1","b1","c1","d1","e1"]}');
INSERT INTO "game_events" VALUES('U6FY2AxxXr',1,'{"kind":"started","at":1800000198920,"settings":{"rule":"renju","size":15,"opening":"free","fouls":"refuse","clock":{"initial":600,"increment":0},"rated":true,"setup":null},"solo":false}');
INSERT INTO "game_events" VALUES('U6FY2AxxXr',2,'{"at":1800000199050,"seat":0,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"black","point":"h8","redone":false}');
INSERT INTO "game_events" VALUES('U6FY2AxxXr',3,'{"at":1800000199180,"seat":1,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"white","point":"h9","redone":false}');
INSERT INTO "game_events" VALUES('U6FY2AxxXr',4,'{"at":1800000199310,"seat":0,"clocks":[599872,600000],"lag_quota":3998,"kind":"moved","color":"black","point":"j10","redone":false}');
INSERT INTO "game_events" VALUES('U6FY2AxxXr',5,'{"kind":"offered","at":1800000199440,"seat":0,"offer":"undo"}');
INSERT INTO "game_events" VALUES('U6FY2AxxXr',6,'{"kind":"offered","at":1800000199570,"seat":1,"offer":"draw"}');
INSERT INTO "game_events" VALUES('Ucc7cWoin8',1,'{"kind":"started","at":1800000017730,"settings":{"rule":"renju","size":15,"opening":"soosorv8","fouls":"refuse","clock":{"initial":600,"increment":0},"rated":false,"setup":null},"solo":false}');
INSERT INTO "game_events" VALUES('Ucc7cWoin8',2,'{"at":1800000017860,"seat":0,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"black","point":"h8","redone":false}');
INSERT INTO "game_events" VALUES('Ucc7cWoin8',3,'{"at":1800000017990,"seat":0,"clocks":[599871,600000],"lag_quota":3999,"kind":"moved","color":"white","point":"h9","redone":false}');
INSERT INTO "game_events" VALUES('Ucc7cWoin8',4,'{"at":1800000018120,"seat":0,"clocks":[599742,600000],"lag_quota":4998,"kind":"moved","color":"black","point":"j10","redone":false}');
INSERT INTO "game_events" VALUES('Ucc7cWoin8',5,'{"at":1800000018250,"seat":1,"clocks":[599742,599870],"lag_quota":4000,"kind":"color_chosen","color":"black"}');
INSERT INTO "game_events" VALUES('Ucc7cWoin8',6,'{"at":1800000018380,"seat":0,"clocks":[599613,599870],"lag_quota":5997,"kind":"moved","color":"white","point":"g7","redone":false}');
INSERT INTO "game_events" VALUES('Ucc7cWoin8',7,'{"at":1800000018510,"seat":0,"clocks":[599484,599870],"lag_quota":6996,"kind":"declared","count":3}');
INSERT INTO "game_events" VALUES('Ucc7cWoin8',8,'{"at":1800000018640,"seat":1,"clocks":[599484,599740],"lag_quota":5000,"kind":"color_chosen","color":"white"}');
INSERT INTO "game_events" VALUES('Ucc7cWoin8',9,'{"at":1800000018770,"seat":0,"clocks":[599355,599740],"lag_quota":7000,"kind":"proposed","points":["a4","b4","c4"]}');
INSERT INTO "game_events" VALUES('Ucc7cWoin8',10,'{"at":1800000018900,"seat":1,"clocks":[599355,599610],"lag_quota":6000,"kind":"selected","color":"black","point":"c4"}');
INSERT INTO "game_events" VALUES('Ucc7cWoin8',11,'{"at":1800000019030,"seat":1,"clocks":[599355,599480],"lag_quota":7000,"kind":"moved","color":"white","point":"a15","redone":false}');
INSERT INTO "game_events" VALUES('Ucc7cWoin8',12,'{"at":1800000019160,"seat":0,"clocks":[599226,599480],"lag_quota":7000,"kind":"moved","color":"black","point":"a1","redone":false}');
INSERT INTO "game_events" VALUES('Ucc7cWoin8',13,'{"at":1800000019290,"seat":1,"clocks":[599226,599350],"lag_quota":7000,"kind":"moved","color":"white","point":"c15","redone":false}');
INSERT INTO "game_events" VALUES('Ucc7cWoin8',14,'{"at":1800000019420,"seat":0,"clocks":[599097,599350],"lag_quota":7000,"kind":"moved","color":"black","point":"b1","redone":false}');
INSERT INTO "game_events" VALUES('Ucc7cWoin8',15,'{"at":1800000019550,"seat":1,"clocks":[599097,599220],"lag_quota":7000,"kind":"moved","color":"white","point":"e15","redone":false}');
INSERT INTO "game_events" VALUES('Ucc7cWoin8',16,'{"at":1800000019680,"seat":0,"clocks":[598968,599220],"lag_quota":7000,"kind":"moved","color":"black","point":"c1","redone":false}');
INSERT INTO "game_events" VALUES('Ucc7cWoin8',17,'{"at":1800000019810,"seat":1,"clocks":[598968,599090],"lag_quota":7000,"kind":"moved","color":"white","point":"g15","redone":false}');
INSERT INTO "game_events" VALUES('Ucc7cWoin8',18,'{"at":1800000019940,"seat":0,"clocks":[598839,599090],"lag_quota":7000,"kind":"moved","color":"black","point":"d1","redone":false}');
INSERT INTO "game_events" VALUES('Ucc7cWoin8',19,'{"at":1800000020070,"seat":1,"clocks":[598839,598960],"lag_quota":7000,"kind":"moved","color":"white","point":"i15","redone":false}');
INSERT INTO "game_events" VALUES('Ucc7cWoin8',20,'{"at":1800000020200,"seat":0,"clocks":[598710,598960],"lag_quota":7000,"kind":"moved","color":"black","point":"e1","redone":false}');
INSERT INTO "game_events" VALUES('Ucc7cWoin8',21,'{"kind":"ended","at":1800000020200,"result":{"winner":0,"reason":"five"},"clocks":[598710,598960],"line":["a1","b1","c1","d1","e1"]}');
INSERT INTO "game_events" VALUES('V2ATvP7p3m',1,'{"kind":"started","at":1800000089880,"settings":{"rule":"standard","size":15,"opening":"free","fouls":"refuse","clock":{"initial":600,"increment":0},"rated":true,"setup":null},"solo":false}');
INSERT INTO "game_events" VALUES('V2ATvP7p3m',2,'{"at":1800000090010,"seat":0,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"black","point":"a15","redone":false}');
INSERT INTO "game_events" VALUES('V2ATvP7p3m',3,'{"at":1800000090140,"seat":1,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"white","point":"a1","redone":false}');
INSERT INTO "game_events" VALUES('V2ATvP7p3m',4,'{"at":1800000090270,"seat":0,"clocks":[599870,600000],"lag_quota":4000,"kind":"moved","color":"black","point":"c15","redone":false}');
INSERT INTO "game_events" VALUES('V2ATvP7p3m',5,'{"at":1800000090400,"seat":1,"clocks":[599870,599870],"lag_quota":4000,"kind":"moved","color":"white","point":"b1","redone":false}');
INSERT INTO "game_events" VALUES('V2ATvP7p3m',6,'{"at":1800000090530,"seat":0,"clocks":[599740,599870],"lag_quota":5000,"kind":"moved","color":"black","point":"e15","redone":false}');
INSERT INTO "game_events" VALUES('V2ATvP7p3m',7,'{"at":1800000090660,"seat":1,"clocks":[599740,599740],"lag_quota":5000,"kind":"moved","color":"white","point":"c1","redone":false}');
INSERT INTO "game_events" VALUES('V2ATvP7p3m',8,'{"at":1800000090790,"seat":0,"clocks":[599610,599740],"lag_quota":6000,"kind":"moved","color":"black","point":"g15","redone":false}');
INSERT INTO "game_events" VALUES('V2ATvP7p3m',9,'{"at":1800000090920,"seat":1,"clocks":[599610,599610],"lag_quota":6000,"kind":"moved","color":"white","point":"d1","redone":false}');
INSERT INTO "game_events" VALUES('V2ATvP7p3m',10,'{"at":1800000091050,"seat":0,"clocks":[599480,599610],"lag_quota":7000,"kind":"moved","color":"black","point":"i15","redone":false}');
INSERT INTO "game_events" VALUES('V2ATvP7p3m',11,'{"at":1800000091180,"seat":1,"clocks":[599480,599480],"lag_quota":7000,"kind":"moved","color":"white","point":"e1","redone":false}');
INSERT INTO "game_events" VALUES('V2ATvP7p3m',12,'{"kind":"ended","at":1800000091180,"result":{"winner":1,"reason":"five"},"clocks":[599480,599480],"line":["a1","b1","c1","d1","e1"]}');
INSERT INTO "game_events" VALUES('WHoy6qGATX',1,'{"kind":"started","at":1800000105350,"settings":{"rule":"freestyle","size":15,"opening":"free","fouls":"refuse","clock":{"initial":600,"increment":0},"rated":false,"setup":null},"solo":false}');
INSERT INTO "game_events" VALUES('WHoy6qGATX',2,'{"at":1800000105480,"seat":0,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"black","point":"h8","redone":false}');
INSERT INTO "game_events" VALUES('WHoy6qGATX',3,'{"at":1800000105610,"seat":1,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"white","point":"i9","redone":false}');
INSERT INTO "game_events" VALUES('WHoy6qGATX',4,'{"kind":"ended","at":1800000106000,"result":{"winner":null,"reason":"aborted"},"clocks":[599610,600000],"line":[]}');
INSERT INTO "game_events" VALUES('XaA5AI7uv8',1,'{"kind":"started","at":1800000203600,"settings":{"rule":"renju","size":15,"opening":"soosorv8","fouls":"refuse","clock":{"initial":600,"increment":0},"rated":false,"setup":null},"solo":false}');
INSERT INTO "game_events" VALUES('XaA5AI7uv8',2,'{"at":1800000203730,"seat":0,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"black","point":"h8","redone":false}');
INSERT INTO "game_events" VALUES('XaA5AI7uv8',3,'{"at":1800000203860,"seat":0,"clocks":[599870,600000],"lag_quota":4000,"kind":"moved","color":"white","point":"h9","redone":false}');
INSERT INTO "game_events" VALUES('XaA5AI7uv8',4,'{"at":1800000203990,"seat":0,"clocks":[599740,600000],"lag_quota":5000,"kind":"moved","color":"black","point":"j10","redone":false}');
INSERT INTO "game_events" VALUES('XaA5AI7uv8',5,'{"at":1800000204120,"seat":1,"clocks":[599740,599872],"lag_quota":3998,"kind":"color_chosen","color":"black"}');
INSERT INTO "game_events" VALUES('XaA5AI7uv8',6,'{"at":1800000204250,"seat":0,"clocks":[599610,599872],"lag_quota":6000,"kind":"moved","color":"white","point":"g7","redone":false}');
INSERT INTO "game_events" VALUES('XaA5AI7uv8',7,'{"at":1800000204380,"seat":0,"clocks":[599480,599872],"lag_quota":7000,"kind":"declared","count":3}');
INSERT INTO "game_events" VALUES('XaA5AI7uv8',8,'{"at":1800000204510,"seat":1,"clocks":[599480,599744],"lag_quota":4996,"kind":"color_chosen","color":"white"}');
INSERT INTO "game_events" VALUES('XmuOSoJEVN',1,'{"kind":"started","at":1800000031770,"settings":{"rule":"freestyle","size":22,"opening":"free","fouls":"refuse","clock":{"initial":600,"increment":0},"rated":false,"setup":null},"solo":false}');
INSERT INTO "game_events" VALUES('XmuOSoJEVN',2,'{"at":1800000031900,"seat":0,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"black","point":"v22","redone":false}');
INSERT INTO "game_events" VALUES('XmuOSoJEVN',3,'{"at":1800000032030,"seat":1,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"white","point":"i9","redone":false}');
INSERT INTO "game_events" VALUES('XmuOSoJEVN',4,'{"at":1800000032160,"seat":0,"clocks":[599870,600000],"lag_quota":4000,"kind":"moved","color":"black","point":"k11","redone":false}');
INSERT INTO "game_events" VALUES('XmuOSoJEVN',5,'{"kind":"offered","at":1800000032290,"seat":1,"offer":"draw"}');
INSERT INTO "game_events" VALUES('XmuOSoJEVN',6,'{"kind":"declined","at":1800000032420,"seat":0,"offer":"draw"}');
INSERT INTO "game_events" VALUES('XmuOSoJEVN',7,'{"kind":"offered","at":1800000032550,"seat":0,"offer":"undo"}');
INSERT INTO "game_events" VALUES('XmuOSoJEVN',8,'{"kind":"undone","at":1800000032680,"seat":0,"moves":1,"removed":["k11"],"clocks":[600000,600000]}');
INSERT INTO "game_events" VALUES('XmuOSoJEVN',9,'{"kind":"offered","at":1800000033850,"seat":0,"offer":"draw"}');
INSERT INTO "game_events" VALUES('XmuOSoJEVN',10,'{"kind":"ended","at":1800000033980,"result":{"winner":null,"reason":"agreement"},"clocks":[598700,600000],"line":[]}');
INSERT INTO "game_events" VALUES('XupoTcS6rG',1,'{"kind":"started","at":1800000030990,"settings":{"rule":"freestyle","size":5,"opening":"free","fouls":"refuse","clock":{"initial":600,"increment":0},"rated":false,"setup":{"black":["c5","b4","d4","a3","c3","e3","a2","b2","c2","d2"],"white":["a5","b5","d5","a4","c4","e4","b3","d3","e2","a1","b1","c1","d1"],"first":"black","moves":[]}},"solo":false}');
INSERT INTO "game_events" VALUES('XupoTcS6rG',2,'{"at":1800000031120,"seat":0,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"black","point":"e1","redone":false}');
INSERT INTO "game_events" VALUES('XupoTcS6rG',3,'{"kind":"ended","at":1800000031120,"result":{"winner":null,"reason":"no_five_possible"},"clocks":[600000,600000],"line":[]}');
INSERT INTO "game_events" VALUES('YcmKrDm1W7',1,'{"kind":"started","at":1800000198010,"settings":{"rule":"standard","size":15,"opening":"free","fouls":"refuse","clock":{"initial":600,"increment":0},"rated":false,"setup":null},"solo":false}');
INSERT INTO "game_events" VALUES('Yle3ghJpxV',1,'{"kind":"started","at":1800000096380,"settings":{"rule":"freestyle","size":15,"opening":"free","fouls":"refuse","clock":{"initial":600,"increment":0},"rated":true,"setup":null},"solo":false}');
INSERT INTO "game_events" VALUES('Yle3ghJpxV',2,'{"at":1800000096510,"seat":0,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"black","point":"h8","redone":false}');
INSERT INTO "game_events" VALUES('Yle3ghJpxV',3,'{"at":1800000096640,"seat":1,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"white","point":"i9","redone":false}');
INSERT INTO "game_events" VALUES('Yle3ghJpxV',4,'{"kind":"ended","at":1800000096770,"result":{"winner":1,"reason":"resignation"},"clocks":[599870,600000],"line":[]}');
INSERT INTO "game_events" VALUES('Zv5F9hRCEk',1,'{"kind":"started","at":1800000094430,"settings":{"rule":"freestyle","size":15,"opening":"free","fouls":"refuse","clock":{"initial":600,"increment":0},"rated":true,"setup":null},"solo":false}');
INSERT INTO "game_events" VALUES('Zv5F9hRCEk',2,'{"at":1800000094560,"seat":0,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"black","point":"h8","redone":false}');
INSERT INTO "game_events" VALUES('Zv5F9hRCEk',3,'{"at":1800000094690,"seat":1,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"white","point":"i9","redone":false}');
INSERT INTO "game_events" VALUES('Zv5F9hRCEk',4,'{"kind":"ended","at":1800000094820,"result":{"winner":1,"reason":"resignation"},"clocks":[599870,600000],"line":[]}');
INSERT INTO "game_events" VALUES('aF7G8DR1iM',1,'{"kind":"started","at":1800000004990,"settings":{"rule":"renju","size":15,"opening":"pro","fouls":"refuse","clock":{"initial":600,"increment":0},"rated":false,"setup":null},"solo":false}');
INSERT INTO "game_events" VALUES('aF7G8DR1iM',2,'{"at":1800000005120,"seat":0,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"black","point":"h8","redone":false}');
INSERT INTO "game_events" VALUES('aF7G8DR1iM',3,'{"at":1800000005250,"seat":1,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"white","point":"h9","redone":false}');
INSERT INTO "game_events" VALUES('aF7G8DR1iM',4,'{"at":1800000005380,"seat":0,"clocks":[599871,600000],"lag_quota":3999,"kind":"moved","color":"black","point":"k7","redone":false}');
INSERT INTO "game_events" VALUES('aF7G8DR1iM',5,'{"at":1800000005510,"seat":1,"clocks":[599871,599871],"lag_quota":3999,"kind":"moved","color":"white","point":"a15","redone":false}');
INSERT INTO "game_events" VALUES('aF7G8DR1iM',6,'{"at":1800000005640,"seat":0,"clocks":[599742,599871],"lag_quota":4998,"kind":"moved","color":"black","point":"a1","redone":false}');
INSERT INTO "game_events" VALUES('aF7G8DR1iM',7,'{"at":1800000005770,"seat":1,"clocks":[599742,599742],"lag_quota":4998,"kind":"moved","color":"white","point":"c15","redone":false}');
INSERT INTO "game_events" VALUES('aF7G8DR1iM',8,'{"at":1800000005900,"seat":0,"clocks":[599613,599742],"lag_quota":5997,"kind":"moved","color":"black","point":"b1","redone":false}');
INSERT INTO "game_events" VALUES('aF7G8DR1iM',9,'{"at":1800000006030,"seat":1,"clocks":[599613,599613],"lag_quota":5997,"kind":"moved","color":"white","point":"e15","redone":false}');
INSERT INTO "game_events" VALUES('aF7G8DR1iM',10,'{"at":1800000006160,"seat":0,"clocks":[599484,599613],"lag_quota":6996,"kind":"moved","color":"black","point":"c1","redone":false}');
INSERT INTO "game_events" VALUES('aF7G8DR1iM',11,'{"at":1800000006290,"seat":1,"clocks":[599484,599484],"lag_quota":6996,"kind":"moved","color":"white","point":"g15","redone":false}');
INSERT INTO "game_events" VALUES('aF7G8DR1iM',12,'{"at":1800000006420,"seat":0,"clocks":[599355,599484],"lag_quota":7000,"kind":"moved","color":"black","point":"d1","redone":false}');
INSERT INTO "game_events" VALUES('aF7G8DR1iM',13,'{"at":1800000006550,"seat":1,"clocks":[599355,599355],"lag_quota":7000,"kind":"moved","color":"white","point":"i15","redone":false}');
INSERT INTO "game_events" VALUES('aF7G8DR1iM',14,'{"at":1800000006680,"seat":0,"clocks":[599226,599355],"lag_quota":7000,"kind":"moved","color":"black","point":"e1","redone":false}');
INSERT INTO "game_events" VALUES('aF7G8DR1iM',15,'{"kind":"ended","at":1800000006680,"result":{"winner":0,"reason":"five"},"clocks":[599226,599355],"line":["a1","b1","c1","d1","e1"]}');
INSERT INTO "game_events" VALUES('bPLlnc2Yiu',1,'{"kind":"started","at":1800000023320,"settings":{"rule":"renju","size":15,"opening":"swap2","fouls":"refuse","clock":{"initial":600,"increment":0},"rated":false,"setup":null},"solo":false}');
INSERT INTO "game_events" VALUES('bPLlnc2Yiu',2,'{"at":1800000023450,"seat":0,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"black","point":"h8","redone":false}');
INSERT INTO "game_events" VALUES('bPLlnc2Yiu',3,'{"at":1800000023580,"seat":0,"clocks":[599870,600000],"lag_quota":4000,"kind":"moved","color":"white","point":"h9","redone":false}');
INSERT INTO "game_events" VALUES('bPLlnc2Yiu',4,'{"at":1800000023710,"seat":0,"clocks":[599740,600000],"lag_quota":5000,"kind":"moved","color":"black","point":"j10","redone":false}');
INSERT INTO "game_events" VALUES('bPLlnc2Yiu',5,'{"at":1800000023840,"seat":1,"clocks":[599740,599870],"lag_quota":4000,"kind":"moved","color":"white","point":"g7","redone":false}');
INSERT INTO "game_events" VALUES('bPLlnc2Yiu',6,'{"at":1800000023970,"seat":1,"clocks":[599740,599740],"lag_quota":5000,"kind":"moved","color":"black","point":"k7","redone":false}');
INSERT INTO "game_events" VALUES('bPLlnc2Yiu',7,'{"at":1800000024100,"seat":0,"clocks":[599610,599740],"lag_quota":6000,"kind":"color_chosen","color":"black"}');
INSERT INTO "game_events" VALUES('bPLlnc2Yiu',8,'{"kind":"ended","at":1800000024230,"result":{"winner":0,"reason":"resignation"},"clocks":[599610,599610],"line":[]}');
INSERT INTO "game_events" VALUES('bpXhip1Gdu',1,'{"kind":"started","at":1800000200220,"settings":{"rule":"renju","size":15,"opening":"free","fouls":"claim","clock":{"initial":600,"increment":0},"rated":false,"setup":null},"solo":false}');
INSERT INTO "game_events" VALUES('bpXhip1Gdu',2,'{"at":1800000200350,"seat":0,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"black","point":"g8","redone":false}');
INSERT INTO "game_events" VALUES('bpXhip1Gdu',3,'{"at":1800000200480,"seat":1,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"white","point":"a1","redone":false}');
INSERT INTO "game_events" VALUES('bpXhip1Gdu',4,'{"at":1800000200610,"seat":0,"clocks":[599870,600000],"lag_quota":4000,"kind":"moved","color":"black","point":"i8","redone":false}');
INSERT INTO "game_events" VALUES('bpXhip1Gdu',5,'{"at":1800000200740,"seat":1,"clocks":[599870,599872],"lag_quota":3998,"kind":"moved","color":"white","point":"a3","redone":false}');
INSERT INTO "game_events" VALUES('bpXhip1Gdu',6,'{"at":1800000200870,"seat":0,"clocks":[599740,599872],"lag_quota":5000,"kind":"moved","color":"black","point":"h7","redone":false}');
INSERT INTO "game_events" VALUES('bpXhip1Gdu',7,'{"at":1800000201000,"seat":1,"clocks":[599740,599744],"lag_quota":4996,"kind":"moved","color":"white","point":"a5","redone":false}');
INSERT INTO "game_events" VALUES('bpXhip1Gdu',8,'{"at":1800000201130,"seat":0,"clocks":[599610,599744],"lag_quota":6000,"kind":"moved","color":"black","point":"h9","redone":false}');
INSERT INTO "game_events" VALUES('bpXhip1Gdu',9,'{"at":1800000201260,"seat":1,"clocks":[599610,599616],"lag_quota":5994,"kind":"moved","color":"white","point":"a7","redone":false}');
INSERT INTO "game_events" VALUES('bpXhip1Gdu',10,'{"at":1800000201390,"seat":0,"clocks":[599480,599616],"lag_quota":7000,"kind":"moved","color":"black","point":"h8","redone":false}');
INSERT INTO "game_events" VALUES('fKo0InsEdE',1,'{"kind":"started","at":1800000015130,"settings":{"rule":"renju","size":15,"opening":"yamaguchi","fouls":"refuse","clock":{"initial":600,"increment":0},"rated":false,"setup":null},"solo":false}');
INSERT INTO "game_events" VALUES('fKo0InsEdE',2,'{"at":1800000015260,"seat":0,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"black","point":"h8","redone":false}');
INSERT INTO "game_events" VALUES('fKo0InsEdE',3,'{"at":1800000015390,"seat":0,"clocks":[599871,600000],"lag_quota":3999,"kind":"moved","color":"white","point":"h9","redone":false}');
INSERT INTO "game_events" VALUES('fKo0InsEdE',4,'{"at":1800000015520,"seat":0,"clocks":[599742,600000],"lag_quota":4998,"kind":"moved","color":"black","point":"j10","redone":false}');
INSERT INTO "game_events" VALUES('fKo0InsEdE',5,'{"at":1800000015650,"seat":0,"clocks":[599613,600000],"lag_quota":5997,"kind":"declared","count":3}');
INSERT INTO "game_events" VALUES('fKo0InsEdE',6,'{"at":1800000015780,"seat":1,"clocks":[599613,599870],"lag_quota":4000,"kind":"color_chosen","color":"black"}');
INSERT INTO "game_events" VALUES('fKo0InsEdE',7,'{"at":1800000015910,"seat":0,"clocks":[599484,599870],"lag_quota":6996,"kind":"moved","color":"white","point":"g7","redone":false}');
INSERT INTO "game_events" VALUES('fKo0InsEdE',8,'{"at":1800000016040,"seat":1,"clocks":[599484,599740],"lag_quota":5000,"kind":"proposed","points":["a4","b4","c4"]}');
INSERT INTO "game_events" VALUES('fKo0InsEdE',9,'{"at":1800000016170,"seat":0,"clocks":[599355,599740],"lag_quota":7000,"kind":"selected","color":"black","point":"c4"}');
INSERT INTO "game_events" VALUES('fKo0InsEdE',10,'{"at":1800000016300,"seat":0,"clocks":[599226,599740],"lag_quota":7000,"kind":"moved","color":"white","point":"a15","redone":false}');
INSERT INTO "game_events" VALUES('fKo0InsEdE',11,'{"at":1800000016430,"seat":1,"clocks":[599226,599610],"lag_quota":6000,"kind":"moved","color":"black","point":"a1","redone":false}');
INSERT INTO "game_events" VALUES('fKo0InsEdE',12,'{"at":1800000016560,"seat":0,"clocks":[599097,599610],"lag_quota":7000,"kind":"moved","color":"white","point":"c15","redone":false}');
INSERT INTO "game_events" VALUES('fKo0InsEdE',13,'{"at":1800000016690,"seat":1,"clocks":[599097,599480],"lag_quota":7000,"kind":"moved","color":"black","point":"b1","redone":false}');
INSERT INTO "game_events" VALUES('fKo0InsEdE',14,'{"at":1800000016820,"seat":0,"clocks":[598968,599480],"lag_quota":7000,"kind":"moved","color":"white","point":"e15","redone":false}');
INSERT INTO "game_events" VALUES('fKo0InsEdE',15,'{"at":1800000016950,"seat":1,"clocks":[598968,599350],"lag_quota":7000,"kind":"moved","color":"black","point":"c1","redone":false}');
INSERT INTO "game_events" VALUES('fKo0InsEdE',16,'{"at":1800000017080,"seat":0,"clocks":[598839,599350],"lag_quota":7000,"kind":"moved","color":"white","point":"g15","redone":false}');
INSERT INTO "game_events" VALUES('fKo0InsEdE',17,'{"at":1800000017210,"seat":1,"clocks":[598839,599220],"lag_quota":7000,"kind":"moved","color":"black","point":"d1","redone":false}');
INSERT INTO "game_events" VALUES('fKo0InsEdE',18,'{"at":1800000017340,"seat":0,"clocks":[598710,599220],"lag_quota":7000,"kind":"moved","color":"white","point":"i15","redone":false}');
INSERT INTO "game_events" VALUES('fKo0InsEdE',19,'{"at":1800000017470,"seat":1,"clocks":[598710,599090],"lag_quota":7000,"kind":"moved","color":"black","point":"e1","redone":false}');
INSERT INTO "game_events" VALUES('fKo0InsEdE',20,'{"kind":"ended","at":1800000017470,"result":{"winner":1,"reason":"five"},"clocks":[598710,599090],"line":["a1","b1","c1","d1","e1"]}');
INSERT INTO "game_events" VALUES('gyPByGs3ut',1,'{"kind":"started","at":1800000034890,"settings":{"rule":"freestyle","size":15,"opening":"free","fouls":"refuse","clock":{"initial":3,"increment":1},"rated":false,"setup":null},"solo":false}');
INSERT INTO "game_events" VALUES('gyPByGs3ut',2,'{"at":1800000035020,"seat":0,"clocks":[3000,3000],"lag_quota":726,"kind":"moved","color":"black","point":"h8","redone":false}');
INSERT INTO "game_events" VALUES('gyPByGs3ut',3,'{"at":1800000035150,"seat":1,"clocks":[3000,3000],"lag_quota":726,"kind":"moved","color":"white","point":"i9","redone":false}');
INSERT INTO "game_events" VALUES('gyPByGs3ut',4,'{"kind":"ended","at":1800000038876,"result":{"winner":1,"reason":"timeout"},"clocks":[0,3000],"line":[]}');
INSERT INTO "game_events" VALUES('h0CrVPjCRk',1,'{"kind":"started","at":1800000199830,"settings":{"rule":"freestyle","size":15,"opening":"free","fouls":"refuse","clock":{"initial":600,"increment":0},"rated":false,"setup":{"black":["h8"],"white":["h9","k7"],"first":"white","moves":["g7","j10"]}},"solo":false}');
INSERT INTO "game_events" VALUES('h0CrVPjCRk',2,'{"at":1800000199960,"seat":1,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"white","point":"m9","redone":false}');
INSERT INTO "game_events" VALUES('mKRxyz5df1',1,'{"kind":"started","at":1800000003170,"settings":{"rule":"standard","size":15,"opening":"center","fouls":"refuse","clock":{"initial":600,"increment":0},"rated":false,"setup":null},"solo":false}');
INSERT INTO "game_events" VALUES('mKRxyz5df1',2,'{"at":1800000003300,"seat":0,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"black","point":"h8","redone":false}');
INSERT INTO "game_events" VALUES('mKRxyz5df1',3,'{"at":1800000003430,"seat":1,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"white","point":"h9","redone":false}');
INSERT INTO "game_events" VALUES('mKRxyz5df1',4,'{"at":1800000003560,"seat":0,"clocks":[599871,600000],"lag_quota":3999,"kind":"moved","color":"black","point":"j10","redone":false}');
INSERT INTO "game_events" VALUES('mKRxyz5df1',5,'{"at":1800000003690,"seat":1,"clocks":[599871,599871],"lag_quota":3999,"kind":"moved","color":"white","point":"a1","redone":false}');
INSERT INTO "game_events" VALUES('mKRxyz5df1',6,'{"at":1800000003820,"seat":0,"clocks":[599742,599871],"lag_quota":4998,"kind":"moved","color":"black","point":"a15","redone":false}');
INSERT INTO "game_events" VALUES('mKRxyz5df1',7,'{"at":1800000003950,"seat":1,"clocks":[599742,599742],"lag_quota":4998,"kind":"moved","color":"white","point":"b1","redone":false}');
INSERT INTO "game_events" VALUES('mKRxyz5df1',8,'{"at":1800000004080,"seat":0,"clocks":[599613,599742],"lag_quota":5997,"kind":"moved","color":"black","point":"c15","redone":false}');
INSERT INTO "game_events" VALUES('mKRxyz5df1',9,'{"at":1800000004210,"seat":1,"clocks":[599613,599613],"lag_quota":5997,"kind":"moved","color":"white","point":"c1","redone":false}');
INSERT INTO "game_events" VALUES('mKRxyz5df1',10,'{"at":1800000004340,"seat":0,"clocks":[599484,599613],"lag_quota":6996,"kind":"moved","color":"black","point":"e15","redone":false}');
INSERT INTO "game_events" VALUES('mKRxyz5df1',11,'{"at":1800000004470,"seat":1,"clocks":[599484,599484],"lag_quota":6996,"kind":"moved","color":"white","point":"d1","redone":false}');
INSERT INTO "game_events" VALUES('mKRxyz5df1',12,'{"at":1800000004600,"seat":0,"clocks":[599355,599484],"lag_quota":7000,"kind":"moved","color":"black","point":"g15","redone":false}');
INSERT INTO "game_events" VALUES('mKRxyz5df1',13,'{"at":1800000004730,"seat":1,"clocks":[599355,599355],"lag_quota":7000,"kind":"moved","color":"white","point":"e1","redone":false}');
INSERT INTO "game_events" VALUES('mKRxyz5df1',14,'{"kind":"ended","at":1800000004730,"result":{"winner":1,"reason":"five"},"clocks":[599355,599355],"line":["a1","b1","c1","d1","e1"]}');
INSERT INTO "game_events" VALUES('moymJy6eQA',1,'{"kind":"started","at":1800000024490,"settings":{"rule":"renju","size":15,"opening":"taraguchi10","fouls":"refuse","clock":{"initial":600,"increment":0},"rated":false,"setup":null},"solo":false}');
INSERT INTO "game_events" VALUES('moymJy6eQA',2,'{"at":1800000024620,"seat":0,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"black","point":"h8","redone":false}');
INSERT INTO "game_events" VALUES('moymJy6eQA',3,'{"at":1800000024750,"seat":1,"clocks":[600000,599870],"lag_quota":4000,"kind":"color_chosen","color":"black"}');
INSERT INTO "game_events" VALUES('moymJy6eQA',4,'{"at":1800000024880,"seat":0,"clocks":[599870,599870],"lag_quota":4000,"kind":"moved","color":"white","point":"h9","redone":false}');
INSERT INTO "game_events" VALUES('moymJy6eQA',5,'{"at":1800000025010,"seat":1,"clocks":[599870,599740],"lag_quota":5000,"kind":"color_chosen","color":"white"}');
INSERT INTO "game_events" VALUES('moymJy6eQA',6,'{"at":1800000025140,"seat":0,"clocks":[599740,599740],"lag_quota":5000,"kind":"moved","color":"black","point":"j10","redone":false}');
INSERT INTO "game_events" VALUES('moymJy6eQA',7,'{"at":1800000025270,"seat":1,"clocks":[599740,599610],"lag_quota":6000,"kind":"color_chosen","color":"black"}');
INSERT INTO "game_events" VALUES('moymJy6eQA',8,'{"at":1800000025400,"seat":0,"clocks":[599610,599610],"lag_quota":6000,"kind":"moved","color":"white","point":"g7","redone":false}');
INSERT INTO "game_events" VALUES('moymJy6eQA',9,'{"at":1800000025530,"seat":1,"clocks":[599610,599480],"lag_quota":7000,"kind":"proposed","points":["a4","b4","c4","d4","e4","f4","g4","h4","i4","j4"]}');
INSERT INTO "game_events" VALUES('moymJy6eQA',10,'{"at":1800000025660,"seat":0,"clocks":[599480,599480],"lag_quota":7000,"kind":"selected","color":"black","point":"j4"}');
INSERT INTO "game_events" VALUES('moymJy6eQA',11,'{"kind":"ended","at":1800000025790,"result":{"winner":0,"reason":"resignation"},"clocks":[599350,599480],"line":[]}');
INSERT INTO "game_events" VALUES('s55lmRwVTk',1,'{"kind":"started","at":1800000041930,"settings":{"rule":"freestyle","size":15,"opening":"free","fouls":"refuse","clock":{"initial":120,"increment":2},"rated":false,"setup":null},"solo":false}');
INSERT INTO "game_events" VALUES('s55lmRwVTk',2,'{"at":1800000042060,"seat":0,"clocks":[120000,120000],"lag_quota":2370,"kind":"moved","color":"black","point":"h8","redone":false}');
INSERT INTO "game_events" VALUES('s55lmRwVTk',3,'{"at":1800000042190,"seat":1,"clocks":[120000,120000],"lag_quota":2370,"kind":"moved","color":"white","point":"i9","redone":false}');
INSERT INTO "game_events" VALUES('s55lmRwVTk',4,'{"kind":"left","at":1800000047190,"seat":1}');
INSERT INTO "game_events" VALUES('s55lmRwVTk',5,'{"kind":"returned","at":1800000047190,"seat":1}');
INSERT INTO "game_events" VALUES('s55lmRwVTk',6,'{"kind":"left","at":1800000053190,"seat":0}');
INSERT INTO "game_events" VALUES('s55lmRwVTk',7,'{"kind":"left","at":1800000053190,"seat":1}');
INSERT INTO "game_events" VALUES('s55lmRwVTk',8,'{"kind":"ended","at":1800000083190,"result":{"winner":null,"reason":"abandoned"},"clocks":[79000,120000],"line":[]}');
INSERT INTO "game_events" VALUES('seaXGSX0x1',1,'{"kind":"started","at":1800000030600,"settings":{"rule":"freestyle","size":5,"opening":"free","fouls":"refuse","clock":{"initial":600,"increment":0},"rated":false,"setup":{"black":["e5","c5","b4","d4","a3","c3","e3","a2","b2","c2","d2"],"white":["a5","b5","d5","a4","c4","e4","b3","d3","e2","a1","b1","c1","d1"],"first":"black","moves":[]}},"solo":false}');
INSERT INTO "game_events" VALUES('seaXGSX0x1',2,'{"at":1800000030730,"seat":0,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"black","point":"e1","redone":false}');
INSERT INTO "game_events" VALUES('seaXGSX0x1',3,'{"kind":"ended","at":1800000030730,"result":{"winner":null,"reason":"full_board"},"clocks":[600000,600000],"line":[]}');
INSERT INTO "game_events" VALUES('zFCXSEF856',1,'{"kind":"started","at":1800000092870,"settings":{"rule":"renju_both","size":15,"opening":"free","fouls":"refuse","clock":{"initial":600,"increment":0},"rated":true,"setup":null},"solo":false}');
INSERT INTO "game_events" VALUES('zFCXSEF856',2,'{"at":1800000093000,"seat":0,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"black","point":"a15","redone":false}');
INSERT INTO "game_events" VALUES('zFCXSEF856',3,'{"at":1800000093130,"seat":1,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"white","point":"a1","redone":false}');
INSERT INTO "game_events" VALUES('zFCXSEF856',4,'{"at":1800000093260,"seat":0,"clocks":[599870,600000],"lag_quota":4000,"kind":"moved","color":"black","point":"c15","redone":false}');
INSERT INTO "game_events" VALUES('zFCXSEF856',5,'{"at":1800000093390,"seat":1,"clocks":[599870,599870],"lag_quota":4000,"kind":"moved","color":"white","point":"b1","redone":false}');
INSERT INTO "game_events" VALUES('zFCXSEF856',6,'{"at":1800000093520,"seat":0,"clocks":[599740,599870],"lag_quota":5000,"kind":"moved","color":"black","point":"e15","redone":false}');
INSERT INTO "game_events" VALUES('zFCXSEF856',7,'{"at":1800000093650,"seat":1,"clocks":[599740,599740],"lag_quota":5000,"kind":"moved","color":"white","point":"c1","redone":false}');
INSERT INTO "game_events" VALUES('zFCXSEF856',8,'{"at":1800000093780,"seat":0,"clocks":[599610,599740],"lag_quota":6000,"kind":"moved","color":"black","point":"g15","redone":false}');
INSERT INTO "game_events" VALUES('zFCXSEF856',9,'{"at":1800000093910,"seat":1,"clocks":[599610,599610],"lag_quota":6000,"kind":"moved","color":"white","point":"d1","redone":false}');
INSERT INTO "game_events" VALUES('zFCXSEF856',10,'{"at":1800000094040,"seat":0,"clocks":[599480,599610],"lag_quota":7000,"kind":"moved","color":"black","point":"i15","redone":false}');
INSERT INTO "game_events" VALUES('zFCXSEF856',11,'{"at":1800000094170,"seat":1,"clocks":[599480,599480],"lag_quota":7000,"kind":"moved","color":"white","point":"e1","redone":false}');
INSERT INTO "game_events" VALUES('zFCXSEF856',12,'{"kind":"ended","at":1800000094170,"result":{"winner":1,"reason":"five"},"clocks":[599480,599480],"line":["a1","b1","c1","d1","e1"]}');
INSERT INTO "game_events" VALUES('zlLCOeFwt7',1,'{"kind":"started","at":1800000097030,"settings":{"rule":"freestyle","size":15,"opening":"free","fouls":"refuse","clock":{"initial":600,"increment":0},"rated":true,"setup":null},"solo":false}');
INSERT INTO "game_events" VALUES('zlLCOeFwt7',2,'{"at":1800000097160,"seat":0,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"black","point":"h8","redone":false}');
INSERT INTO "game_events" VALUES('zlLCOeFwt7',3,'{"at":1800000097290,"seat":1,"clocks":[600000,600000],"lag_quota":3000,"kind":"moved","color":"white","point":"i9","redone":false}');
INSERT INTO "game_events" VALUES('zlLCOeFwt7',4,'{"kind":"ended","at":1800000097420,"result":{"winner":1,"reason":"resignation"},"clocks":[599870,600000],"line":[]}');
CREATE TABLE games (
	id TEXT NOT NULL, 
	rule TEXT NOT NULL, 
	size INTEGER NOT NULL, 
	opening TEXT NOT NULL, 
	fouls TEXT NOT NULL, 
	clock_initial INTEGER, 
	clock_increment INTEGER, 
	rated BOOLEAN NOT NULL, 
	seat0_user_id INTEGER NOT NULL, 
	seat1_user_id INTEGER NOT NULL, 
	seat0_rating INTEGER, 
	seat1_rating INTEGER, 
	seat0_rating_change INTEGER, 
	seat1_rating_change INTEGER, 
	black_seat INTEGER NOT NULL, 
	rematch_of TEXT, 
	started_at DATETIME NOT NULL, 
	ended_at DATETIME, 
	winner INTEGER, 
	reason TEXT, 
	moves TEXT NOT NULL, setup JSON, voided BOOLEAN DEFAULT 0 NOT NULL, keeper TEXT, 
	CONSTRAINT games_pkey PRIMARY KEY (id), 
	CONSTRAINT games_ends_with_a_reason CHECK ((ended_at IS NULL) = (reason IS NULL)), 
	CONSTRAINT games_rated_needs_two_users CHECK (NOT rated OR seat0_user_id <> seat1_user_id), 
	CONSTRAINT games_seats CHECK (black_seat IN (0, 1) AND winner IN (0, 1)), 
	CONSTRAINT games_rematch_of_fkey FOREIGN KEY(rematch_of) REFERENCES games (id), 
	CONSTRAINT games_seat0_user_id_fkey FOREIGN KEY(seat0_user_id) REFERENCES users (id), 
	CONSTRAINT games_seat1_user_id_fkey FOREIGN KEY(seat1_user_id) REFERENCES users (id), 
	CONSTRAINT games_rematch_of_key UNIQUE (rematch_of)
);
INSERT INTO "games" VALUES('A6KxpMCZzn','freestyle',15,'free','refuse',600,0,0,19,18,NULL,NULL,NULL,NULL,0,NULL,'2027-01-15 08:00:00.260000','2027-01-15 08:00:01.430000',0,'five','a1 a15 b1 c15 c1 e15 d1 g15 e1',NULL,0,NULL);
INSERT INTO "games" VALUES('HPrFTrCO2W','freestyle',15,'free','refuse',600,0,0,10,11,1500,1500,NULL,NULL,0,NULL,'2027-01-15 08:00:01.740000','2027-01-15 08:00:02.910000',0,'five','a1 a15 b1 c15 c1 e15 d1 g15 e1',NULL,0,NULL);
INSERT INTO "games" VALUES('mKRxyz5df1','standard',15,'center','refuse',600,0,0,10,11,1500,1500,NULL,NULL,0,NULL,'2027-01-15 08:00:03.170000','2027-01-15 08:00:04.730000',1,'five','h8 h9 j10 a1 a15 b1 c15 c1 e15 d1 g15 e1',NULL,0,NULL);
INSERT INTO "games" VALUES('aF7G8DR1iM','renju',15,'pro','refuse',600,0,0,10,11,1500,1500,NULL,NULL,0,NULL,'2027-01-15 08:00:04.990000','2027-01-15 08:00:06.680000',0,'five','h8 h9 k7 a15 a1 c15 b1 e15 c1 g15 d1 i15 e1',NULL,0,NULL);
INSERT INTO "games" VALUES('J1BDUWjZ5w','renju_both',15,'long_pro','refuse',600,0,0,10,11,1500,1500,NULL,NULL,0,NULL,'2027-01-15 08:00:06.940000','2027-01-15 08:00:08.500000',1,'five','h8 h9 m9 a1 a15 b1 c15 c1 e15 d1 g15 e1',NULL,0,NULL);
INSERT INTO "games" VALUES('Nxm2C8uMTV','freestyle',15,'swap','refuse',600,0,0,10,11,1500,1500,NULL,NULL,1,NULL,'2027-01-15 08:00:08.760000','2027-01-15 08:00:10.450000',0,'five','h8 h9 j10 a1 a15 b1 c15 c1 e15 d1 g15 e1',NULL,0,NULL);
INSERT INTO "games" VALUES('TqETnOjFYl','standard',15,'swap2','refuse',600,0,0,10,11,1500,1500,NULL,NULL,1,NULL,'2027-01-15 08:00:10.710000','2027-01-15 08:00:12.530000',1,'five','h8 h9 j10 a15 a1 c15 b1 e15 c1 g15 d1 i15 e1',NULL,0,NULL);
INSERT INTO "games" VALUES('DYJJr6QUEh','renju',15,'rif','refuse',600,0,0,10,11,1500,1500,NULL,NULL,1,NULL,'2027-01-15 08:00:12.790000','2027-01-15 08:00:14.870000',0,'five','h8 h9 j10 g7 b4 a1 a15 b1 c15 c1 e15 d1 g15 e1',NULL,0,NULL);
INSERT INTO "games" VALUES('fKo0InsEdE','renju',15,'yamaguchi','refuse',600,0,0,10,11,1500,1500,NULL,NULL,1,NULL,'2027-01-15 08:00:15.130000','2027-01-15 08:00:17.470000',1,'five','h8 h9 j10 g7 c4 a15 a1 c15 b1 e15 c1 g15 d1 i15 e1',NULL,0,NULL);
INSERT INTO "games" VALUES('Ucc7cWoin8','renju',15,'soosorv8','refuse',600,0,0,10,11,1500,1500,NULL,NULL,0,NULL,'2027-01-15 08:00:17.730000','2027-01-15 08:00:20.200000',0,'five','h8 h9 j10 g7 c4 a15 a1 c15 b1 e15 c1 g15 d1 i15 e1',NULL,0,NULL);
INSERT INTO "games" VALUES('5jYZ5ezXJy','renju',15,'taraguchi10','refuse',600,0,0,10,11,1500,1500,NULL,NULL,1,NULL,'2027-01-15 08:00:20.460000','2027-01-15 08:00:23.060000',1,'five','h8 h9 j10 g7 k7 a15 a1 c15 b1 e15 c1 g15 d1 i15 e1',NULL,0,NULL);
INSERT INTO "games" VALUES('bPLlnc2Yiu','renju',15,'swap2','refuse',600,0,0,10,11,1500,1500,NULL,NULL,0,NULL,'2027-01-15 08:00:23.320000','2027-01-15 08:00:24.230000',0,'resignation','h8 h9 j10 g7 k7',NULL,0,NULL);
INSERT INTO "games" VALUES('moymJy6eQA','renju',15,'taraguchi10','refuse',600,0,0,10,11,1500,1500,NULL,NULL,1,NULL,'2027-01-15 08:00:24.490000','2027-01-15 08:00:25.790000',0,'resignation','h8 h9 j10 g7 j4',NULL,0,NULL);
INSERT INTO "games" VALUES('6oOnbgCpbk','renju',15,'free','lose',600,0,0,10,11,1500,1500,NULL,NULL,0,NULL,'2027-01-15 08:00:26.050000','2027-01-15 08:00:27.220000',1,'foul','g8 a1 i8 a3 h7 a5 h9 a7 h8',NULL,0,NULL);
INSERT INTO "games" VALUES('FBzJIqPnzq','renju_both',15,'free','claim',600,0,0,10,11,1500,1500,NULL,NULL,0,NULL,'2027-01-15 08:00:27.480000','2027-01-15 08:00:29.170000',1,'foul','o15 o1 g8 a1 i8 a3 h7 a5 h9 a7 h8',NULL,0,NULL);
INSERT INTO "games" VALUES('J7iRW2PUZQ','renju',15,'free','refuse',600,0,0,10,11,1500,1500,NULL,NULL,0,NULL,'2027-01-15 08:00:29.430000','2027-01-15 08:00:30.340000',NULL,'passes','h8 h9 j10 pass g7 pass pass',NULL,0,NULL);
INSERT INTO "games" VALUES('seaXGSX0x1','freestyle',5,'free','refuse',600,0,0,10,11,1500,1500,NULL,NULL,0,NULL,'2027-01-15 08:00:30.600000','2027-01-15 08:00:30.730000',NULL,'full_board','e1','{"black": ["e5", "c5", "b4", "d4", "a3", "c3", "e3", "a2", "b2", "c2", "d2"], "white": ["a5", "b5", "d5", "a4", "c4", "e4", "b3", "d3", "e2", "a1", "b1", "c1", "d1"], "first": "black", "moves": []}',0,NULL);
INSERT INTO "games" VALUES('XupoTcS6rG','freestyle',5,'free','refuse',600,0,0,10,11,1500,1500,NULL,NULL,0,NULL,'2027-01-15 08:00:30.990000','2027-01-15 08:00:31.120000',NULL,'no_five_possible','e1','{"black": ["c5", "b4", "d4", "a3", "c3", "e3", "a2", "b2", "c2", "d2"], "white": ["a5", "b5", "d5", "a4", "c4", "e4", "b3", "d3", "e2", "a1", "b1", "c1", "d1"], "first": "black", "moves": []}',0,NULL);
INSERT INTO "games" VALUES('L4u74EIpgU','freestyle',15,'free','refuse',600,0,0,10,11,1500,1500,NULL,NULL,0,NULL,'2027-01-15 08:00:31.380000','2027-01-15 08:00:31.510000',NULL,'aborted','',NULL,0,NULL);
INSERT INTO "games" VALUES('XmuOSoJEVN','freestyle',22,'free','refuse',600,0,0,12,13,1500,1500,NULL,NULL,0,NULL,'2027-01-15 08:00:31.770000','2027-01-15 08:00:33.980000',NULL,'agreement','v22 i9',NULL,0,NULL);
INSERT INTO "games" VALUES('SH58xVnelV','freestyle',22,'free','refuse',600,0,0,13,12,1500,1500,NULL,NULL,0,'XmuOSoJEVN','2027-01-15 08:00:34.240000','2027-01-15 08:00:34.630000',1,'resignation','h8 i9',NULL,0,NULL);
INSERT INTO "games" VALUES('gyPByGs3ut','freestyle',15,'free','refuse',3,1,0,10,11,1500,1500,NULL,NULL,0,NULL,'2027-01-15 08:00:34.890000','2027-01-15 08:00:38.876000',1,'timeout','h8 i9',NULL,0,NULL);
INSERT INTO "games" VALUES('0ieQZHYW2A','freestyle',15,'free','refuse',120,2,0,10,19,1500,1500,NULL,NULL,0,NULL,'2027-01-15 08:00:41.410000','2027-01-15 08:01:23.190000',0,'left','h8 i9',NULL,0,NULL);
INSERT INTO "games" VALUES('s55lmRwVTk','freestyle',15,'free','refuse',120,2,0,13,19,1500,1500,NULL,NULL,0,NULL,'2027-01-15 08:00:41.930000','2027-01-15 08:01:23.190000',NULL,'abandoned','h8 i9',NULL,0,NULL);
INSERT INTO "games" VALUES('3EnK2IzyzJ','freestyle',15,'free','refuse',600,0,1,12,10,1500,1500,162,-162,0,NULL,'2027-01-15 08:01:28.450000','2027-01-15 08:01:29.620000',0,'five','a1 a15 b1 c15 c1 e15 d1 g15 e1',NULL,0,NULL);
INSERT INTO "games" VALUES('V2ATvP7p3m','standard',15,'free','refuse',600,0,1,12,10,1500,1500,-162,162,0,NULL,'2027-01-15 08:01:29.880000','2027-01-15 08:01:31.180000',1,'five','a15 a1 c15 b1 e15 c1 g15 d1 i15 e1',NULL,0,NULL);
INSERT INTO "games" VALUES('AHcmqVvLyn','renju',15,'free','refuse',600,0,1,10,12,1500,1500,162,-162,0,NULL,'2027-01-15 08:01:31.440000','2027-01-15 08:01:32.610000',0,'five','a1 a15 b1 c15 c1 e15 d1 g15 e1',NULL,0,NULL);
INSERT INTO "games" VALUES('zFCXSEF856','renju_both',15,'free','refuse',600,0,1,10,12,1500,1500,-162,162,0,NULL,'2027-01-15 08:01:32.870000','2027-01-15 08:01:34.170000',1,'five','a15 a1 c15 b1 e15 c1 g15 d1 i15 e1',NULL,0,NULL);
INSERT INTO "games" VALUES('Zv5F9hRCEk','freestyle',15,'free','refuse',600,0,1,12,11,1662,1500,-165,232,0,NULL,'2027-01-15 08:01:34.430000','2027-01-15 08:01:34.820000',1,'resignation','h8 i9',NULL,0,NULL);
INSERT INTO "games" VALUES('9FZNxABkbL','freestyle',15,'free','refuse',600,0,1,20,12,1500,1497,-171,103,0,NULL,'2027-01-15 08:01:35.080000','2027-01-15 08:01:35.470000',1,'resignation','h8 i9',NULL,0,NULL);
INSERT INTO "games" VALUES('8oYOKw7weW','freestyle',15,'free','refuse',600,0,1,12,15,1600,1500,-102,215,0,NULL,'2027-01-15 08:01:35.730000','2027-01-15 08:01:36.120000',1,'resignation','h8 i9',NULL,0,NULL);
INSERT INTO "games" VALUES('Yle3ghJpxV','freestyle',15,'free','refuse',600,0,1,12,16,1498,1500,-74,171,0,NULL,'2027-01-15 08:01:36.380000','2027-01-15 08:01:36.770000',1,'resignation','h8 i9',NULL,0,NULL);
INSERT INTO "games" VALUES('zlLCOeFwt7','freestyle',15,'free','refuse',600,0,1,12,17,1424,1500,-55,143,0,NULL,'2027-01-15 08:01:37.030000','2027-01-15 08:01:37.420000',1,'resignation','h8 i9',NULL,0,NULL);
INSERT INTO "games" VALUES('8YtbcIa9GN','freestyle',15,'free','refuse',600,0,1,14,11,1500,1732,-98,74,0,NULL,'2027-01-15 08:01:37.680000','2027-01-15 08:01:38.070000',1,'resignation','h8 i9',NULL,0,NULL);
INSERT INTO "games" VALUES('3rPbx0RSHt','freestyle',15,'free','refuse',600,0,1,14,11,1402,1806,NULL,NULL,0,NULL,'2027-01-15 08:01:38.330000','2027-01-15 08:01:38.720000',1,'resignation','h8 i9',NULL,1,NULL);
INSERT INTO "games" VALUES('HqVDTRgMdZ','freestyle',15,'free','refuse',600,0,1,11,14,1806,1402,37,-45,0,NULL,'2027-01-15 08:01:38.980000','2027-01-15 08:01:39.370000',0,'resignation','h8 i9',NULL,0,NULL);
INSERT INTO "games" VALUES('1D6PLpGLL3','freestyle',15,'free','refuse',600,0,1,14,11,1357,1843,-28,24,0,NULL,'2027-01-15 08:01:39.630000','2027-01-15 08:01:40.020000',1,'resignation','h8 i9',NULL,0,NULL);
INSERT INTO "games" VALUES('3ptM2xwLqC','freestyle',15,'free','refuse',600,0,1,10,11,1338,1867,146,-82,0,NULL,'2027-01-15 08:01:40.280000','2027-01-15 08:01:40.800000',NULL,'agreement','h8 i9',NULL,0,NULL);
INSERT INTO "games" VALUES('MqNck5ykHt','freestyle',15,'free','refuse',NULL,NULL,0,18,18,NULL,NULL,NULL,NULL,0,NULL,'2027-01-15 08:01:40.930000','2027-01-15 08:01:43.010000',0,'five','h8 i9 j10 a15 a1 c15 b1 e15 c1 g15 d1 i15 e1',NULL,0,NULL);
INSERT INTO "games" VALUES('9Iyuk9Stqa','freestyle',15,'free','refuse',NULL,NULL,0,10,3,1490,NULL,NULL,NULL,1,NULL,'2027-01-15 08:01:43.140000','2027-01-15 08:01:43.530000',1,'resignation','h8 e8 g7',NULL,0,NULL);
INSERT INTO "games" VALUES('4LMHeZ4Ljw','freestyle',15,'free','refuse',600,0,0,11,9,1806,NULL,NULL,NULL,0,NULL,'2027-01-15 08:01:43.660000','2027-01-15 08:01:43.920000',1,'resignation','h8 a1',NULL,0,NULL);
INSERT INTO "games" VALUES('D8UExsIMeZ','freestyle',15,'free','refuse',600,0,0,11,3,1806,NULL,NULL,NULL,0,NULL,'2027-01-15 08:01:44.180000',NULL,NULL,NULL,'','{"black": ["a1", "b1", "c1", "d1"], "white": ["h8", "h9", "j10"], "first": "black", "moves": []}',0,'vm-9fa6c9');
INSERT INTO "games" VALUES('F5HDfYnvoC','freestyle',15,'free','refuse',NULL,NULL,0,10,3,1490,NULL,NULL,NULL,0,NULL,'2027-01-15 08:01:44.310000',NULL,NULL,NULL,'',NULL,0,NULL);
INSERT INTO "games" VALUES('66EAAyiEyN','freestyle',15,'free','refuse',600,0,1,12,13,1369,1500,NULL,NULL,0,NULL,'2027-01-15 08:01:44.700000',NULL,NULL,NULL,'',NULL,0,'vm-9fa6c9');
INSERT INTO "games" VALUES('WHoy6qGATX','freestyle',15,'free','refuse',600,0,0,10,11,1490,1806,NULL,NULL,0,NULL,'2027-01-15 08:01:45.350000','2027-01-15 08:01:46.000000',NULL,'aborted','h8 i9',NULL,0,NULL);
INSERT INTO "games" VALUES('YcmKrDm1W7','standard',15,'free','refuse',600,0,0,18,11,NULL,1500,NULL,NULL,0,NULL,'2027-01-15 08:03:18.010000',NULL,NULL,NULL,'',NULL,0,'vm-9fa6c9');
INSERT INTO "games" VALUES('QA1QjXU4mp','freestyle',19,'free','refuse',NULL,NULL,0,19,20,1500,1329,NULL,NULL,0,NULL,'2027-01-15 08:03:18.270000',NULL,NULL,NULL,'',NULL,0,NULL);
INSERT INTO "games" VALUES('U6FY2AxxXr','renju',15,'free','refuse',600,0,1,11,10,1500,1662,NULL,NULL,0,NULL,'2027-01-15 08:03:18.920000',NULL,NULL,NULL,'',NULL,0,'vm-9fa6c9');
INSERT INTO "games" VALUES('h0CrVPjCRk','freestyle',15,'free','refuse',600,0,0,10,11,1484,1785,NULL,NULL,0,NULL,'2027-01-15 08:03:19.830000',NULL,NULL,NULL,'','{"black": ["h8"], "white": ["h9", "k7"], "first": "white", "moves": ["g7", "j10"]}',0,'vm-9fa6c9');
INSERT INTO "games" VALUES('bpXhip1Gdu','renju',15,'free','claim',600,0,0,10,11,1662,1500,NULL,NULL,0,NULL,'2027-01-15 08:03:20.220000',NULL,NULL,NULL,'',NULL,0,'vm-9fa6c9');
INSERT INTO "games" VALUES('DaJrUNgeq9','freestyle',15,'free','refuse',NULL,NULL,0,13,13,1500,1500,NULL,NULL,0,NULL,'2027-01-15 08:03:21.520000',NULL,NULL,NULL,'',NULL,0,NULL);
INSERT INTO "games" VALUES('6aX8a5cY9C','renju',15,'pro','refuse',600,0,0,12,11,1338,1500,NULL,NULL,0,NULL,'2027-01-15 08:03:21.910000',NULL,NULL,NULL,'',NULL,0,'vm-9fa6c9');
INSERT INTO "games" VALUES('MA6o3wDCQP','renju',15,'swap2','refuse',600,0,0,12,11,1338,1500,NULL,NULL,0,NULL,'2027-01-15 08:03:22.300000',NULL,NULL,NULL,'',NULL,0,'vm-9fa6c9');
INSERT INTO "games" VALUES('8R7PrltWjw','renju',15,'yamaguchi','refuse',600,0,0,12,11,1338,1500,NULL,NULL,0,NULL,'2027-01-15 08:03:22.950000',NULL,NULL,NULL,'',NULL,0,'vm-9fa6c9');
INSERT INTO "games" VALUES('XaA5AI7uv8','renju',15,'soosorv8','refuse',600,0,0,12,11,1338,1500,NULL,NULL,0,NULL,'2027-01-15 08:03:23.600000',NULL,NULL,NULL,'',NULL,0,'vm-9fa6c9');
INSERT INTO "games" VALUES('P2PgyfsASg','renju',15,'rif','refuse',600,0,0,12,11,1338,1500,NULL,NULL,0,NULL,'2027-01-15 08:03:24.770000',NULL,NULL,NULL,'',NULL,0,'vm-9fa6c9');
INSERT INTO "games" VALUES('0qmMzUnPH3','renju',15,'taraguchi10','refuse',600,0,0,12,11,1338,1500,NULL,NULL,0,NULL,'2027-01-15 08:03:25.810000',NULL,NULL,NULL,'',NULL,0,'vm-9fa6c9');
CREATE TABLE heartbeats (
	node TEXT NOT NULL, 
	at DATETIME NOT NULL, stopped BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT heartbeats_pkey PRIMARY KEY (node)
);
INSERT INTO "heartbeats" VALUES('vm-9fa6c9','2027-01-15 08:03:26.460000',1);
CREATE TABLE maintenance (
	reason TEXT NOT NULL
);
CREATE TABLE rating_history (
	id INTEGER NOT NULL, 
	game_id TEXT NOT NULL, 
	user_id INTEGER NOT NULL, 
	rule TEXT NOT NULL, 
	at DATETIME NOT NULL, 
	rating DOUBLE NOT NULL, 
	deviation DOUBLE NOT NULL, 
	change INTEGER NOT NULL, 
	CONSTRAINT rating_history_pkey PRIMARY KEY (id), 
	CONSTRAINT rating_history_game_id_fkey FOREIGN KEY(game_id) REFERENCES games (id), 
	CONSTRAINT rating_history_user_id_fkey FOREIGN KEY(user_id) REFERENCES users (id)
);
INSERT INTO "rating_history" VALUES(1,'3EnK2IzyzJ',12,'freestyle','2027-01-15 08:01:29.620000',1.66231089369577944127e+03,2.90318960821986308921e+02,162);
INSERT INTO "rating_history" VALUES(2,'3EnK2IzyzJ',10,'freestyle','2027-01-15 08:01:29.620000',1.33768910630422055874e+03,2.90318960821986308921e+02,-162);
INSERT INTO "rating_history" VALUES(3,'V2ATvP7p3m',12,'standard','2027-01-15 08:01:31.180000',1.33768910630422055874e+03,2.90318960821986308921e+02,-162);
INSERT INTO "rating_history" VALUES(4,'V2ATvP7p3m',10,'standard','2027-01-15 08:01:31.180000',1.66231089369577944127e+03,2.90318960821986308921e+02,162);
INSERT INTO "rating_history" VALUES(5,'AHcmqVvLyn',10,'renju','2027-01-15 08:01:32.610000',1.66231089369577944127e+03,2.90318960821986308921e+02,162);
INSERT INTO "rating_history" VALUES(6,'AHcmqVvLyn',12,'renju','2027-01-15 08:01:32.610000',1.33768910630422055874e+03,2.90318960821986308921e+02,-162);
INSERT INTO "rating_history" VALUES(7,'zFCXSEF856',10,'renju_both','2027-01-15 08:01:34.170000',1.33768910630422055874e+03,2.90318960821986308921e+02,-162);
INSERT INTO "rating_history" VALUES(8,'zFCXSEF856',12,'renju_both','2027-01-15 08:01:34.170000',1.66231089369577944127e+03,2.90318960821986308921e+02,162);
INSERT INTO "rating_history" VALUES(9,'Zv5F9hRCEk',12,'freestyle','2027-01-15 08:01:34.820000',1.49745084896788307558e+03,2.56345174296131119709e+02,-165);
INSERT INTO "rating_history" VALUES(10,'Zv5F9hRCEk',11,'freestyle','2027-01-15 08:01:34.820000',1.7318849044910039083e+03,2.86927209102662970977e+02,232);
INSERT INTO "rating_history" VALUES(11,'9FZNxABkbL',20,'freestyle','2027-01-15 08:01:35.470000',1.32912782608210500254e+03,2.75861294498167637818e+02,-171);
INSERT INTO "rating_history" VALUES(12,'9FZNxABkbL',12,'freestyle','2027-01-15 08:01:35.470000',1.5998365457472516482e+03,2.3001589755914551461e+02,103);
INSERT INTO "rating_history" VALUES(13,'8oYOKw7weW',12,'freestyle','2027-01-15 08:01:36.120000',1.49770669498366646625e+03,2.11114568777992303691e+02,-102);
INSERT INTO "rating_history" VALUES(14,'8oYOKw7weW',15,'freestyle','2027-01-15 08:01:36.120000',1.71497819114351250386e+03,2.74417541052348099126e+02,215);
INSERT INTO "rating_history" VALUES(15,'Yle3ghJpxV',12,'freestyle','2027-01-15 08:01:36.770000',1.42422354139468529867e+03,1.95774698781592206842e+02,-74);
INSERT INTO "rating_history" VALUES(16,'Yle3ghJpxV',16,'freestyle','2027-01-15 08:01:36.770000',1.6714089345798574868e+03,2.6847819454130262785e+02,171);
INSERT INTO "rating_history" VALUES(17,'zlLCOeFwt7',12,'freestyle','2027-01-15 08:01:37.420000',1.36868114024265014451e+03,1.8365596764768491767e+02,-55);
INSERT INTO "rating_history" VALUES(18,'zlLCOeFwt7',17,'freestyle','2027-01-15 08:01:37.420000',1.64333291034695230335e+03,2.67909251238605747866e+02,143);
INSERT INTO "rating_history" VALUES(19,'8YtbcIa9GN',14,'freestyle','2027-01-15 08:01:38.070000',1.40155800118942852347e+03,2.91865135300209090005e+02,-98);
INSERT INTO "rating_history" VALUES(20,'8YtbcIa9GN',11,'freestyle','2027-01-15 08:01:38.070000',1.80554508134701495701e+03,2.56597065600875794198e+02,74);
INSERT INTO "rating_history" VALUES(23,'HqVDTRgMdZ',11,'freestyle','2027-01-15 08:01:39.370000',1.84266692286793681886e+03,2.39166262498694976563e+02,37);
INSERT INTO "rating_history" VALUES(24,'HqVDTRgMdZ',14,'freestyle','2027-01-15 08:01:39.370000',1.35691599512108609817e+03,2.65898664834290684674e+02,-45);
INSERT INTO "rating_history" VALUES(25,'1D6PLpGLL3',14,'freestyle','2027-01-15 08:01:40.020000',1.3289702558837047945e+03,2.50240665811596812778e+02,-28);
INSERT INTO "rating_history" VALUES(26,'1D6PLpGLL3',11,'freestyle','2027-01-15 08:01:40.020000',1.86675681011314600257e+03,2.2776444745151829352e+02,24);
INSERT INTO "rating_history" VALUES(27,'3ptM2xwLqC',10,'freestyle','2027-01-15 08:01:40.800000',1.48438771348416935326e+03,2.73010550891478828814e+02,146);
INSERT INTO "rating_history" VALUES(28,'3ptM2xwLqC',11,'freestyle','2027-01-15 08:01:40.800000',1.78455848410715225329e+03,2.19291063445728752869e+02,-82);
CREATE TABLE ratings (
	user_id INTEGER NOT NULL, 
	rule TEXT NOT NULL, 
	rating DOUBLE NOT NULL, 
	deviation DOUBLE NOT NULL, 
	volatility DOUBLE NOT NULL, 
	wins INTEGER NOT NULL, 
	draws INTEGER NOT NULL, 
	losses INTEGER NOT NULL, 
	played_at DATETIME NOT NULL, bot BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT ratings_pkey PRIMARY KEY (user_id, rule), 
	CONSTRAINT ratings_uncertainty CHECK (deviation > 0 AND volatility > 0), 
	CONSTRAINT ratings_user_id_fkey FOREIGN KEY(user_id) REFERENCES users (id)
);
INSERT INTO "ratings" VALUES(10,'freestyle',1.48438771348416935326e+03,2.73010550891478828814e+02,6.00007704903931168849e-02,0,1,1,'2027-01-15 08:01:40.800000',0);
INSERT INTO "ratings" VALUES(12,'freestyle',1.36868114024265014451e+03,1.8365596764768491767e+02,5.99990531190548112561e-02,2,0,4,'2027-01-15 08:01:37.420000',0);
INSERT INTO "ratings" VALUES(10,'standard',1.66231089369577944127e+03,2.90318960821986308921e+02,5.9999269596545827532e-02,1,0,0,'2027-01-15 08:01:31.180000',0);
INSERT INTO "ratings" VALUES(12,'standard',1.33768910630422055874e+03,2.90318960821986308921e+02,5.9999269596545827532e-02,0,0,1,'2027-01-15 08:01:31.180000',0);
INSERT INTO "ratings" VALUES(10,'renju',1.66231089369577944127e+03,2.90318960821986308921e+02,5.9999269596545827532e-02,1,0,0,'2027-01-15 08:01:32.610000',0);
INSERT INTO "ratings" VALUES(12,'renju',1.33768910630422055874e+03,2.90318960821986308921e+02,5.9999269596545827532e-02,0,0,1,'2027-01-15 08:01:32.610000',0);
INSERT INTO "ratings" VALUES(10,'renju_both',1.33768910630422055874e+03,2.90318960821986308921e+02,5.9999269596545827532e-02,0,0,1,'2027-01-15 08:01:34.170000',0);
INSERT INTO "ratings" VALUES(12,'renju_both',1.66231089369577944127e+03,2.90318960821986308921e+02,5.9999269596545827532e-02,1,0,0,'2027-01-15 08:01:34.170000',0);
INSERT INTO "ratings" VALUES(11,'freestyle',1.78455848410715225329e+03,2.19291063445728752869e+02,5.99973784737982129833e-02,4,1,0,'2027-01-15 08:01:40.800000',0);
INSERT INTO "ratings" VALUES(20,'freestyle',1.32912782608210500254e+03,2.75861294498167637818e+02,5.99989444167184290956e-02,0,0,1,'2027-01-15 08:01:35.470000',1);
INSERT INTO "ratings" VALUES(15,'freestyle',1.71497819114351250386e+03,2.74417541052348099126e+02,5.99999336558031601263e-02,1,0,0,'2027-01-15 08:01:36.120000',0);
INSERT INTO "ratings" VALUES(17,'freestyle',1.64333291034695230335e+03,2.67909251238605747866e+02,5.99981531934030559716e-02,1,0,0,'2027-01-15 08:01:37.420000',0);
INSERT INTO "ratings" VALUES(14,'freestyle',1.3289702558837047945e+03,2.50240665811596812778e+02,5.99953675692156962462e-02,0,0,3,'2027-01-15 08:01:40.020000',0);
CREATE TABLE results (
	user_id INTEGER NOT NULL, 
	rule TEXT NOT NULL, 
	color TEXT NOT NULL, 
	wins INTEGER NOT NULL, 
	draws INTEGER NOT NULL, 
	losses INTEGER NOT NULL, 
	CONSTRAINT results_pkey PRIMARY KEY (user_id, rule, color), 
	CONSTRAINT results_user_id_fkey FOREIGN KEY(user_id) REFERENCES users (id)
);
INSERT INTO "results" VALUES(18,'freestyle','white',0,0,1);
INSERT INTO "results" VALUES(19,'freestyle','black',1,0,0);
INSERT INTO "results" VALUES(10,'freestyle','black',2,1,1);
INSERT INTO "results" VALUES(11,'freestyle','white',4,1,1);
INSERT INTO "results" VALUES(10,'standard','black',0,0,1);
INSERT INTO "results" VALUES(11,'standard','white',1,0,0);
INSERT INTO "results" VALUES(10,'renju','black',4,1,1);
INSERT INTO "results" VALUES(11,'renju','white',1,1,3);
INSERT INTO "results" VALUES(10,'renju_both','black',0,0,3);
INSERT INTO "results" VALUES(11,'renju_both','white',2,0,0);
INSERT INTO "results" VALUES(10,'freestyle','white',1,0,1);
INSERT INTO "results" VALUES(11,'freestyle','black',1,0,1);
INSERT INTO "results" VALUES(10,'standard','white',1,0,1);
INSERT INTO "results" VALUES(11,'standard','black',1,0,0);
INSERT INTO "results" VALUES(10,'renju','white',2,0,2);
INSERT INTO "results" VALUES(11,'renju','black',2,0,2);
INSERT INTO "results" VALUES(12,'freestyle','black',1,1,4);
INSERT INTO "results" VALUES(13,'freestyle','white',0,1,0);
INSERT INTO "results" VALUES(12,'freestyle','white',2,0,0);
INSERT INTO "results" VALUES(13,'freestyle','black',0,0,1);
INSERT INTO "results" VALUES(19,'freestyle','white',0,0,1);
INSERT INTO "results" VALUES(12,'standard','black',0,0,1);
INSERT INTO "results" VALUES(12,'renju','white',0,0,1);
INSERT INTO "results" VALUES(12,'renju_both','white',1,0,0);
INSERT INTO "results" VALUES(20,'freestyle','black',0,0,1);
INSERT INTO "results" VALUES(15,'freestyle','white',1,0,0);
INSERT INTO "results" VALUES(17,'freestyle','white',1,0,0);
INSERT INTO "results" VALUES(14,'freestyle','black',0,0,2);
INSERT INTO "results" VALUES(14,'freestyle','white',0,0,1);
CREATE TABLE reviews (
	"key" TEXT NOT NULL, 
	review JSON NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT reviews_pkey PRIMARY KEY ("key")
);
INSERT INTO "reviews" VALUES('3f2b95ef1f822222c7406c8c738b6f7e49c6825cfef892843665799938dd1c53','{"start": {"black_chance": 0.766, "winner": null, "plies": null}, "moves": [{"color": "black", "point": "a1", "outlook": {"black_chance": 0.213, "winner": null, "plies": null}, "mark": "blunder", "better": ["h8", "i8", "i9", "j10", "g9", "j8", "j9", "h9", "g10", "f10", "e7", "f8", "g7", "g8", "f7", "d7", "e8"]}, {"color": "white", "point": "a15", "outlook": {"black_chance": 0.757, "winner": null, "plies": null}, "mark": "blunder", "better": ["h6", "g5", "h7", "h5", "i5", "g7", "i6", "g6", "g8", "j5", "i4", "i7", "j4", "h4", "i3", "i2", "k5", "l6"]}, {"color": "black", "point": "b1", "outlook": {"black_chance": 0.282, "winner": null, "plies": null}, "mark": "blunder", "better": ["e6", "e7", "g6", "f6", "g5", "g7", "f5", "e5", "h8", "d7", "h7", "i8", "h6", "h5", "f7"]}, {"color": "white", "point": "c15", "outlook": {"black_chance": 0.828, "winner": null, "plies": null}, "mark": "blunder", "better": ["e11", "e10", "f12", "d10", "g11", "d12", "d11", "f11", "h10", "i9", "g13", "g12", "h13", "i13", "e13", "d14", "i11"]}, {"color": "black", "point": "c1", "outlook": {"black_chance": 0.254, "winner": null, "plies": null}, "mark": "blunder", "better": ["e5", "f4", "e6", "e4", "d4", "d5", "f6", "g7", "c6", "d6", "c5", "c7", "e8", "d7", "e7", "e9", "d8", "g5", "e3", "b6", "f8", "g8", "c3", "b2", "g6"]}, {"color": "white", "point": "e15", "outlook": {"black_chance": 0.824, "winner": null, "plies": null}, "mark": "blunder", "better": ["e11", "f12", "f9", "e9", "g10", "h10", "f8", "h11", "h9", "g8", "f11", "e12", "i9", "j9", "g12", "i8", "f10", "f7", "e10", "d9", "d11"]}, {"color": "black", "point": "d1", "outlook": {"black_chance": 0.551, "winner": null, "plies": null}, "mark": "mistake", "better": ["e5", "d15", "b15", "e4", "f4", "g5", "d6", "c7", "e7", "c5", "f7", "f5", "g6", "c6", "c8", "e8", "f9", "d5", "f3", "f8"]}, {"color": "white", "point": "g15", "outlook": {"black_chance": 1.0, "winner": "black", "plies": 1}, "mark": "blunder", "better": ["e1", "d4", "e5", "f5", "f4", "d6", "d7", "e4", "d3", "h5", "h6", "g5", "g6", "i5", "j5", "i6", "i7", "e7", "j7", "j6"]}, {"color": "black", "point": "e1", "outlook": {"black_chance": 1.0, "winner": "black", "plies": 0}, "mark": null, "better": []}], "losing_move": 8}','2027-01-15 08:01:44.050000');
CREATE TABLE seeks (
	id TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	user_id INTEGER NOT NULL, 
	opponent_id INTEGER, 
	rule TEXT NOT NULL, 
	size INTEGER NOT NULL, 
	opening TEXT NOT NULL, 
	fouls TEXT NOT NULL, 
	clock_initial INTEGER, 
	clock_increment INTEGER, 
	rated BOOLEAN NOT NULL, 
	seat INTEGER, 
	computer_fallback BOOLEAN NOT NULL, 
	rating DOUBLE NOT NULL, 
	deviation DOUBLE NOT NULL, 
	rematch_of TEXT, 
	created_at DATETIME NOT NULL, setup JSON, bots BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT seeks_pkey PRIMARY KEY (id), 
	CONSTRAINT seeks_opponent_id_fkey FOREIGN KEY(opponent_id) REFERENCES users (id) ON DELETE CASCADE, 
	CONSTRAINT seeks_rematch_of_fkey FOREIGN KEY(rematch_of) REFERENCES games (id), 
	CONSTRAINT seeks_user_id_fkey FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE, 
	CONSTRAINT seeks_rematch_of_key UNIQUE (rematch_of)
);
INSERT INTO "seeks" VALUES('xpUMcKlc1H','link',10,NULL,'freestyle',13,'free','refuse',NULL,NULL,0,1,0,1.48438771348416935326e+03,2.73010603013606043985e+02,NULL,'2027-01-15 08:03:26.070000',NULL,0);
INSERT INTO "seeks" VALUES('3hC8KCqiaO','user',13,11,'freestyle',15,'free','refuse',600,0,0,0,0,1500.0,350.0,NULL,'2027-01-15 08:03:26.200000',NULL,0);
INSERT INTO "seeks" VALUES('SV8W5mdsDW','anyone',19,NULL,'renju',15,'soosorv8','refuse',600,0,0,0,0,1500.0,350.0,NULL,'2027-01-15 08:03:26.330000',NULL,1);
INSERT INTO "seeks" VALUES('s5rTumSJFd','rematch',10,11,'freestyle',15,'swap','refuse',600,0,0,1,0,1.48438771348416935326e+03,273.010603206706,'Nxm2C8uMTV','2027-01-15 08:03:26.460000',NULL,0);
CREATE TABLE tokens (
	hash TEXT NOT NULL, 
	user_id INTEGER NOT NULL, 
	expires_at DATETIME NOT NULL, created_at DATETIME, 
	CONSTRAINT tokens_pkey PRIMARY KEY (hash), 
	CONSTRAINT tokens_user_id_fkey FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "tokens" VALUES('7709ce4be40e476be32c3481be12d6a64ab2202206cf50a8f1974c5db28731f5',10,'2028-01-15 08:00:00.000000','2027-01-15 08:00:00.000000');
INSERT INTO "tokens" VALUES('4ed546bdacf1e844cbd00d31e81c40d1a317a200c940e38489123575eacd1c63',11,'2028-01-15 08:00:00.000000','2027-01-15 08:00:00.000000');
INSERT INTO "tokens" VALUES('98a02eb00c763ea167239e68d47336311bebf24842465c2040242cba9b7a4c08',12,'2028-01-15 08:00:00.000000','2027-01-15 08:00:00.000000');
INSERT INTO "tokens" VALUES('a0e12c085c24dd06922fbeb38e11bed080b6c7f059c320e7dac208fc3082c3c8',13,'2028-01-15 08:00:00.000000','2027-01-15 08:00:00.000000');
INSERT INTO "tokens" VALUES('5df858ca6ccdfce833a2e71edfa24781914b4e6bbf4784c8e57a88d2b07c6346',14,'2028-01-15 08:00:00.000000','2027-01-15 08:00:00.000000');
INSERT INTO "tokens" VALUES('95f8d06192418340f5ed15ac1ed3d83001577cf9690f4e513e33bad9eaa3b5a0',15,'2028-01-15 08:00:00.000000','2027-01-15 08:00:00.000000');
INSERT INTO "tokens" VALUES('1eeaad89ceddc10d9cd89b9b1a852bd812a2f9191a33254ff4c71276288d9321',17,'2028-01-15 08:00:00.000000','2027-01-15 08:00:00.000000');
INSERT INTO "tokens" VALUES('4fba76ee0cd2c54a019642f99689480a816c319dbd718e24e36bb072efdf983c',18,'2028-01-15 08:00:00.000000','2027-01-15 08:00:00.000000');
INSERT INTO "tokens" VALUES('ef260f70e6c3f4bb0efbb311d28b93999a2dd36b3d7659f8695faa2086804bf5',19,'2028-01-15 08:00:01.430000','2027-01-15 08:00:01.430000');
INSERT INTO "tokens" VALUES('4e0cc3b0cd731c4f5f62982dfe5c06e12fc981b368e597c9d201734b64a7e9c8',20,'2126-12-22 08:00:01.440000','2027-01-15 08:00:01.440000');
INSERT INTO "tokens" VALUES('88cd2e21b23a41a07c97342a4e720c5c5e2ced16df0c208fe705aa6dd9bc5cdb',20,'2126-12-22 08:00:01.450000','2027-01-15 08:00:01.450000');
CREATE TABLE user_changes (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	user_id INTEGER NOT NULL
);
INSERT INTO "user_changes" VALUES(3,16);
INSERT INTO "user_changes" VALUES(4,16);
INSERT INTO "user_changes" VALUES(5,15);
INSERT INTO "user_changes" VALUES(6,14);
INSERT INTO "user_changes" VALUES(7,17);
CREATE TABLE users (
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	name_key TEXT NOT NULL, 
	password_hash TEXT, 
	guest BOOLEAN NOT NULL, 
	computer_level INTEGER, 
	created_at DATETIME NOT NULL, deleted BOOLEAN DEFAULT 0 NOT NULL, engine TEXT, bot BOOLEAN DEFAULT 0 NOT NULL, owner_id INTEGER, banned BOOLEAN DEFAULT 0 NOT NULL, muted BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT users_pkey PRIMARY KEY (id), 
	CONSTRAINT users_name_key_key UNIQUE (name_key), 
	CONSTRAINT users_computer_level_key UNIQUE (computer_level)
);
INSERT INTO "users" VALUES(1,'Computer-1','computer-1',NULL,0,1,'2026-12-26 11:46:37.644191',0,NULL,0,NULL,0,0);
INSERT INTO "users" VALUES(2,'Computer-2','computer-2',NULL,0,2,'2026-12-26 11:46:37.644191',0,NULL,0,NULL,0,0);
INSERT INTO "users" VALUES(3,'Computer-3','computer-3',NULL,0,3,'2026-12-26 11:46:37.644191',0,NULL,0,NULL,0,0);
INSERT INTO "users" VALUES(4,'Computer-4','computer-4',NULL,0,4,'2026-12-26 11:46:37.644191',0,NULL,0,NULL,0,0);
INSERT INTO "users" VALUES(5,'Computer-5','computer-5',NULL,0,5,'2026-12-26 11:46:37.644191',0,NULL,0,NULL,0,0);
INSERT INTO "users" VALUES(6,'Computer-6','computer-6',NULL,0,6,'2026-12-26 11:46:37.644191',0,NULL,0,NULL,0,0);
INSERT INTO "users" VALUES(7,'Computer-7','computer-7',NULL,0,7,'2026-12-26 11:46:37.644191',0,NULL,0,NULL,0,0);
INSERT INTO "users" VALUES(8,'Computer-8','computer-8',NULL,0,8,'2026-12-26 11:46:37.644191',0,NULL,0,NULL,0,0);
INSERT INTO "users" VALUES(9,'Computer-Edge','computer-edge',NULL,0,NULL,'2027-01-15 08:00:00.000000',0,'Edge',0,NULL,0,0);
INSERT INTO "users" VALUES(10,'ada','ada','$argon2id$v=19$m=19456,t=2,p=1$1ykC9UNsNMOHifZ5SYWthg$KOWVoI7oZ0U3kUZWTitPceUgT9EYs3fYfbRVXe6a5j0',0,NULL,'2027-01-15 08:00:00.000000',0,NULL,0,NULL,0,0);
INSERT INTO "users" VALUES(11,'bo','bo','$argon2id$v=19$m=19456,t=2,p=1$myzKphY0U1lO/44mk7/qbQ$nUe6X3Yg/oJO4W9oMz1i4TwhtAg8nEYvqGO6N57QY0M',0,NULL,'2027-01-15 08:00:00.000000',0,NULL,0,NULL,0,0);
INSERT INTO "users" VALUES(12,'五子王','五子王','$argon2id$v=19$m=19456,t=2,p=1$aUet1wWLhVNEx+t/eQDHpw$vlJHrea5iWYJVf4LhWRD3WVNJ7YJG3QEynRGs5kX1GM',0,NULL,'2027-01-15 08:00:00.000000',0,NULL,0,NULL,0,0);
INSERT INTO "users" VALUES(13,'Zoë','zoë','$argon2id$v=19$m=19456,t=2,p=1$7Us7Hn0ISID7sLcpUvRW1Q$EpX24k/qxSikxGxFyE7m2B/Pudfnx0/wRkzC2flbVVI',0,NULL,'2027-01-15 08:00:00.000000',0,NULL,0,NULL,0,0);
INSERT INTO "users" VALUES(14,'muted','muted','$argon2id$v=19$m=19456,t=2,p=1$QcFaSETrGdg/XSNwHjTSig$HsV7fNMNlgcXWkA1kxZ3ImogiUNKj1KOGTOqi7c3LEI',0,NULL,'2027-01-15 08:00:00.000000',0,NULL,0,NULL,0,1);
INSERT INTO "users" VALUES(15,'banned','banned','$argon2id$v=19$m=19456,t=2,p=1$twYHRTknPUvt/ZfITdOZCw$YNh1x6inD8MHCRxbVoFsjdzZyX3xjEUAjxD60kGvIzo',0,NULL,'2027-01-15 08:00:00.000000',0,NULL,0,NULL,1,0);
INSERT INTO "users" VALUES(16,'Deleted-16','deleted-16',NULL,1,NULL,'2027-01-15 08:00:00.000000',1,NULL,0,NULL,0,0);
INSERT INTO "users" VALUES(17,'renamed','renamed','$argon2id$v=19$m=19456,t=2,p=1$xCXFVYLChQTSOBgZhEcIVQ$GhkxtAH/X2IeUhwMCUbrqlXJSHxOoWb4EC0wqSPNoMg',0,NULL,'2027-01-15 08:00:00.000000',0,NULL,0,NULL,0,0);
INSERT INTO "users" VALUES(18,'Guest-G78Z2B','guest-g78z2b',NULL,1,NULL,'2027-01-15 08:00:00.000000',0,NULL,0,NULL,0,0);
INSERT INTO "users" VALUES(19,'convert','convert','$argon2id$v=19$m=19456,t=2,p=1$B+mFOCG7xpdONpQgvm/iLA$hnQTKxoD7mILduPdJbygywdDKQV4wFQdQS6UDW44Sp8',0,NULL,'2027-01-15 08:00:00.000000',0,NULL,0,NULL,0,0);
INSERT INTO "users" VALUES(20,'adabot','adabot',NULL,0,NULL,'2027-01-15 08:00:01.440000',0,NULL,1,10,0,0);
CREATE INDEX games_ended_at_id_idx ON games (ended_at, id);
CREATE INDEX games_seat0_user_id_ended_at_id_idx ON games (seat0_user_id, ended_at, id);
CREATE INDEX games_seat1_user_id_ended_at_id_idx ON games (seat1_user_id, ended_at, id);
CREATE INDEX tokens_user_id_idx ON tokens (user_id);
CREATE UNIQUE INDEX rating_history_game_id_user_id_idx ON rating_history (game_id, user_id);
CREATE INDEX rating_history_user_id_rule_id_idx ON rating_history (user_id, rule, id);
CREATE INDEX seeks_kind_created_at_idx ON seeks (kind, created_at);
CREATE INDEX seeks_opponent_id_idx ON seeks (opponent_id);
CREATE INDEX seeks_user_id_idx ON seeks (user_id);
CREATE INDEX blocks_blocked_id_idx ON blocks (blocked_id);
CREATE INDEX chat_lines_game_id_room_id_idx ON chat_lines (game_id, room, id);
CREATE INDEX chat_lines_user_id_idx ON chat_lines (user_id);
CREATE INDEX users_owner_id_idx ON users (owner_id);
CREATE INDEX ratings_rule_bot_rating_user_id_idx ON ratings (rule, bot, rating, user_id);
CREATE INDEX games_seat0_user_id_seat1_user_id_ended_at_idx ON games (seat0_user_id, seat1_user_id, ended_at);
CREATE INDEX games_rule_ended_at_id_idx ON games (rule, ended_at, id);
CREATE INDEX games_keeper_idx ON games (keeper) WHERE keeper IS NOT NULL;
CREATE INDEX games_started_at_idx ON games (started_at) WHERE ended_at IS NULL;
CREATE INDEX commands_id_idx ON commands (id) WHERE outcome IS NULL;
CREATE TRIGGER game_events_guard_1 BEFORE UPDATE ON game_events FOR EACH ROW WHEN NOT (FALSE) AND NOT EXISTS (SELECT 1 FROM maintenance) BEGIN SELECT RAISE(ABORT, 'The log of a game never changes'); END;
CREATE TRIGGER game_events_guard_2 BEFORE DELETE ON game_events FOR EACH ROW WHEN NOT (FALSE) AND NOT EXISTS (SELECT 1 FROM maintenance) BEGIN SELECT RAISE(ABORT, 'The log of a game never changes'); END;
CREATE TRIGGER games_guard_3 BEFORE DELETE ON games FOR EACH ROW WHEN NOT (FALSE) AND NOT EXISTS (SELECT 1 FROM maintenance) BEGIN SELECT RAISE(ABORT, 'Games are not deleted. Use wuzi admin void'); END;
CREATE TRIGGER games_guard_4 BEFORE UPDATE OF id, rule, size, opening, fouls, clock_initial, clock_increment, rated, setup, started_at, seat0_user_id, seat1_user_id ON games FOR EACH ROW WHEN NOT (FALSE) AND NOT EXISTS (SELECT 1 FROM maintenance) BEGIN SELECT RAISE(ABORT, 'The players and settings of a game never change'); END;
CREATE TRIGGER games_guard_5 BEFORE UPDATE OF ended_at, winner, reason, moves, black_seat, voided, seat0_rating, seat1_rating, seat0_rating_change, seat1_rating_change ON games FOR EACH ROW WHEN NOT (OLD.ended_at IS NULL AND EXISTS (SELECT 1 FROM game_events WHERE game_id = OLD.id AND json_extract(event, '$.kind') = 'ended')) AND NOT EXISTS (SELECT 1 FROM maintenance) BEGIN SELECT RAISE(ABORT, 'Results come from the log. Insert an abort into commands, or use wuzi admin void'); END;
CREATE TRIGGER ratings_guard_6 BEFORE UPDATE ON ratings FOR EACH ROW WHEN NOT (NEW.wins + NEW.draws + NEW.losses = OLD.wins + OLD.draws + OLD.losses + 1) AND NOT EXISTS (SELECT 1 FROM maintenance) BEGIN SELECT RAISE(ABORT, 'Ratings come from games. Use wuzi admin void'); END;
CREATE TRIGGER ratings_guard_7 BEFORE DELETE ON ratings FOR EACH ROW WHEN NOT (EXISTS (SELECT 1 FROM users WHERE id = OLD.user_id AND deleted)) AND NOT EXISTS (SELECT 1 FROM maintenance) BEGIN SELECT RAISE(ABORT, 'Ratings come from games. Use wuzi admin void'); END;
CREATE TRIGGER rating_history_guard_8 BEFORE UPDATE ON rating_history FOR EACH ROW WHEN NOT (FALSE) AND NOT EXISTS (SELECT 1 FROM maintenance) BEGIN SELECT RAISE(ABORT, 'Ratings come from games. Use wuzi admin void'); END;
CREATE TRIGGER rating_history_guard_9 BEFORE DELETE ON rating_history FOR EACH ROW WHEN NOT (FALSE) AND NOT EXISTS (SELECT 1 FROM maintenance) BEGIN SELECT RAISE(ABORT, 'Ratings come from games. Use wuzi admin void'); END;
CREATE TRIGGER users_guard_10 BEFORE UPDATE OF name ON users FOR EACH ROW WHEN NOT (NEW.name_key <> OLD.name_key OR lower(NEW.name) = lower(OLD.name)) AND NOT EXISTS (SELECT 1 FROM maintenance) BEGIN SELECT RAISE(ABORT, 'To rename a user, insert a rename into commands'); END;
CREATE TRIGGER users_changed AFTER UPDATE OF name, banned, muted ON users FOR EACH ROW BEGIN INSERT INTO user_changes (user_id) VALUES (NEW.id); END;
CREATE VIEW live_games AS 
        SELECT g.id, a.name AS seat0, b.name AS seat1, g.rule, g.size, g.opening, g.rated,
               g.clock_initial, g.clock_increment, g.started_at, g.keeper,
               (SELECT max(seq) FROM game_events WHERE game_id = g.id) AS events
        FROM games g JOIN users a ON a.id = g.seat0_user_id JOIN users b ON b.id = g.seat1_user_id
        WHERE g.ended_at IS NULL;
CREATE VIEW players AS 
        SELECT u.id, u.name,
               CASE WHEN u.bot THEN 'bot' WHEN u.guest THEN 'guest' ELSE 'registered' END AS kind,
               owner.name AS owner, u.banned, u.muted, u.created_at,
               (SELECT count(*) FROM games WHERE seat0_user_id = u.id OR seat1_user_id = u.id) AS games,
               (SELECT round(max(rating)) FROM ratings WHERE user_id = u.id) AS best_rating
        FROM users u LEFT JOIN users owner ON owner.id = u.owner_id
        WHERE NOT u.deleted AND u.computer_level IS NULL AND u.engine IS NULL;
CREATE VIEW game_results AS 
        SELECT g.id, g.ended_at, black.name AS black, white.name AS white,
               CASE WHEN g.voided OR g.reason IN ('aborted', 'abandoned') THEN 'void'
                    WHEN g.winner IS NULL THEN 'draw'
                    WHEN g.winner = g.black_seat THEN 'black' ELSE 'white' END AS result,
               g.reason, g.rule, g.size, g.opening, g.rated, g.moves
        
    FROM games g
    JOIN users black ON black.id = CASE g.black_seat WHEN 0 THEN g.seat0_user_id ELSE g.seat1_user_id END
    JOIN users white ON white.id = CASE g.black_seat WHEN 0 THEN g.seat1_user_id ELSE g.seat0_user_id END
        WHERE g.ended_at IS NOT NULL;
CREATE VIEW daily_activity AS 
        SELECT day, count(DISTINCT game) AS games, count(DISTINCT rated_game) AS rated_games,
               count(DISTINCT player) AS players, count(new_user) AS new_users
        FROM (
            SELECT date(g.started_at) AS day, g.id AS game, CASE WHEN g.rated THEN g.id END AS rated_game,
                   CASE WHEN u.computer_level IS NULL AND u.engine IS NULL THEN u.id END AS player,
                   CAST(NULL AS BIGINT) AS new_user
            FROM games g JOIN users u ON u.id IN (g.seat0_user_id, g.seat1_user_id)
            UNION ALL
            SELECT date(created_at), NULL, NULL, NULL, id FROM users
            WHERE NOT guest AND computer_level IS NULL AND engine IS NULL
        ) AS facts
        GROUP BY day;
CREATE VIEW suspicious_ratings AS 
        SELECT * FROM (
            SELECT w.name AS winner, l.name AS loser, g.rule, count(*) AS wins,
                   sum(CASE WHEN length(g.moves) - length(replace(g.moves, ' ', '')) < 11 THEN 1 ELSE 0 END)
                       AS short_wins,
                   (SELECT count(*) FROM games r WHERE r.rated AND NOT r.voided AND r.rule = g.rule AND (
                       (r.seat0_user_id = w.id AND r.seat1_user_id = l.id AND r.winner = 1) OR
                       (r.seat0_user_id = l.id AND r.seat1_user_id = w.id AND r.winner = 0))) AS losses,
                   sum(CASE g.winner WHEN 0 THEN g.seat0_rating_change ELSE g.seat1_rating_change END)
                       AS gained,
                   coalesce(w.owner_id, w.id) = coalesce(l.owner_id, l.id) AS same_owner,
                   max(g.ended_at) AS last_win
            FROM games g
            JOIN users w ON w.id = CASE g.winner WHEN 0 THEN g.seat0_user_id ELSE g.seat1_user_id END
            JOIN users l ON l.id = CASE g.winner WHEN 0 THEN g.seat1_user_id ELSE g.seat0_user_id END
            WHERE g.rated AND NOT g.voided AND g.winner IS NOT NULL
            GROUP BY w.id, l.id, g.rule
        ) AS pairs
        WHERE short_wins >= 3 OR (wins >= 5 AND wins >= 9 * losses) OR (same_owner AND wins >= 3);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('user_changes',7);
COMMIT;
