-- Rows as the first revision stored them. Never regenerate this file: it stands for data in the wild.
INSERT INTO player (id, token, name, named, hidden, preferences, created_at) VALUES
  (1, 'old', 'やまだ', TRUE, FALSE, '{}', 1800000000000);
INSERT INTO game (id, slug, name, setup, options, parent_id, status, revision, ply, last_ply, winner, ending, revealed, hint, board, subject, challenge, unranked, score, tiebreak, elapsed, created_at, updated_at) VALUES
  (1, 'pEBOWfbZAVaB', 'rush-hour', '{"level":{"boardSize":6,"cars":[{"id":"A","isMain":false,"orientation":"vertical","length":2,"x":2,"y":0},{"id":"B","isMain":false,"orientation":"vertical","length":2,"x":2,"y":2},{"id":"C","isMain":false,"orientation":"horizontal","length":2,"x":2,"y":4},{"id":"X","isMain":true,"orientation":"horizontal","length":2,"x":0,"y":2}],"walls":[],"exit":"right","keepExitClear":true},"card":"gate-001"}', '{"level": "gate-001"}', NULL, 'over', 3, 3, 3, 'P1', NULL, FALSE, NULL, 'gate-001', 'gate-001', NULL, NULL, 3, 0, 0, 1800000000000, 1800000000000),
  (2, '63bbH6xnAbnB', 'thud-and-tile', '{"seed":"9755d4c13a902931cd447e35b8b6d8fe"}', '{"mode": "realtime", "erase_line": "off"}', NULL, 'playing', 2, 2, 2, NULL, NULL, FALSE, NULL, 'realtime/off', NULL, NULL, NULL, NULL, NULL, 0, 1800000000000, 1800000000000),
  (3, 'EoonCrbZINl9', 'gozigen', '{}', '{"opponent": "local", "first": "me", "show_covered": "off"}', NULL, 'playing', 3, 1, 2, NULL, NULL, FALSE, NULL, NULL, NULL, NULL, 'undo', NULL, NULL, 0, 1800000000000, 1800000000000);
INSERT INTO seat (game_id, side, player_id, cpu) VALUES
  (1, 'P1', 1, NULL),
  (2, 'P1', 1, NULL),
  (3, 'P1', 1, NULL),
  (3, 'P2', 1, NULL);
INSERT INTO move (game_id, ply, text, state, event, played_at) VALUES
  (1, 0, '', '[0,2,2,0]', 'null', 1800000000000),
  (1, 1, 'C-2', '[0,2,0,0]', '{"carId":"C","direction":"left","steps":2}', 1800000000000),
  (1, 2, 'B+1', '[0,3,0,0]', '{"carId":"B","direction":"down","steps":1}', 1800000000000),
  (1, 3, 'X+4', '[0,3,0,4]', '{"carId":"X","direction":"right","steps":4}', 1800000000000),
  (2, 0, '', '{"field":["..........","..........","..........","..........","..........","..........","..........","..........","..........","..........","..........","..........","..........","..........","..........","..........","..........","..........","..........",".........."],"queue":["Jycym","Zmymc","Scycm","Lycym","Iymcy","Oycmy","Tcmym"],"dealt":7,"score":{"cyan":0,"magenta":0,"yellow":0},"max_chain":{"cyan":0,"magenta":0,"yellow":0},"chain_bonus":0,"rows":0}', 'null', 1800000000000),
  (2, 1, 'LH', '{"field":["..........","..........","..........","..........","..........","..........","..........","..........","..........","..........","..........","..........","..........","..........","..........","..........","..........","..........","..y.......","..cym....."],"queue":["Zmymc","Scycm","Lycym","Iymcy","Oycmy","Tcmym"],"dealt":7,"score":{"cyan":0,"magenta":0,"yellow":0},"max_chain":{"cyan":0,"magenta":0,"yellow":0},"chain_bonus":0,"rows":0}', '{}', 1800000000000),
  (2, 2, 'CH', '{"field":["..........","..........","..........","..........","..........","..........","..........","..........","..........","..........","..........","..........","..........","..........","..........","..........",".....m....","....my....","..y.c.....","..cym....."],"queue":["Scycm","Lycym","Iymcy","Oycmy","Tcmym"],"dealt":7,"score":{"cyan":0,"magenta":0,"yellow":0},"max_chain":{"cyan":0,"magenta":0,"yellow":0},"chain_bonus":0,"rows":0}', '{}', 1800000000000),
  (3, 0, '', '{"stacks":[[],[],[],[],[],[],[],[],[]],"mover":0,"drawn":false,"missed":false}', 'null', 1800000000000),
  (3, 1, 'L4', '{"stacks":[[],[],[],[],[[0,2]],[],[],[],[]],"mover":1,"drawn":false,"missed":false}', '{"side":"P1","size":"L","source":null,"target":4}', 1800000000000),
  (3, 2, 'S0', '{"stacks":[[[1,0]],[],[],[],[[0,2]],[],[],[],[]],"mover":0,"drawn":false,"missed":false}', '{"side":"P2","size":"S","source":null,"target":0}', 1800000000000);
INSERT INTO best (player_id, name, board, game_id, score, tiebreak, achieved_at) VALUES
  (1, 'rush-hour', 'gate-001', 1, 3, 0, 1800000000000);
