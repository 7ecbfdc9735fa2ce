-- The index that search and ask read, in SQLite. Rows are numbered from 0, as are the arrays that go with them.

PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;

-- `fields` is a JSON object of lists.
CREATE TABLE documents (number INTEGER PRIMARY KEY, id, name, key, fields);

-- A document's text in runs of whole sentences, each short enough for the encoder.
CREATE TABLE stretches (number INTEGER PRIMARY KEY, document, start, text);
CREATE INDEX stretches_in_order ON stretches (document, start);
CREATE VIRTUAL TABLE stretch_words USING fts5(terms, content = '', tokenize = ascii);

CREATE TABLE abbreviations (short, long);

-- Events that differ only in what a frame leaves out share one. `key` is its group's, and `broader` has the keys of
-- the broader groups, a line each, the narrowest first.
CREATE TABLE frames (number INTEGER PRIMARY KEY, verb, frame, key, broader);
-- The event with the least `awkwardness` speaks for a group: it says little more than the gist, reads well, and is common.
CREATE TABLE events (number INTEGER PRIMARY KEY, id, label, wording, frequency, frame, awkwardness);
CREATE VIRTUAL TABLE event_words USING fts5(terms, content = '', tokenize = ascii, prefix = '2 3');

-- Each group with the event that speaks for it.
CREATE TABLE groups (key PRIMARY KEY, event) WITHOUT ROWID;

-- The words of the frames, each with the WordNet senses that it is a kind of.
CREATE TABLE words (word, part, parent);

CREATE TABLE mentions (event, document, stretch, factuality);

-- Each occurrence of a causal or temporal edge. `marks` is a JSON list of the spans in `text` of the head's word, the
-- tail's word and the signal.
CREATE TABLE links (head, type, tail, weight, confidence, factuality, document, stretch, start, page, text, marks);

-- Columns for NumPy, each as the bytes of an array.
CREATE TABLE arrays (name PRIMARY KEY, content);
