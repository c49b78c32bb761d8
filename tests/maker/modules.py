"""The maker's modules as they are published, called in the browser."""

import json
import re

from puzzles.rendering.maker_words import hashed_blocklist
from puzzles.words.blocklist import Blocklist, load_blocklist
from puzzles.words.language import load_language

NAMES = ("blocklist", "draft", "lay-out", "link", "puzzles", "spelling", "traces")
NOTHING_BLOCKED = Blocklist()


class Modules:
    def __init__(self, page, host):
        self.page = page
        addresses = [
            host.url + key
            for key in host.files
            if re.fullmatch(rf"assets/maker/({'|'.join(NAMES)})\.\w+\.js", key)
        ]
        page.goto(host.url + "en/archive/index.html")
        page.evaluate(
            """async (addresses) => {
                window.maker = Object.assign({}, ...await Promise.all(addresses.map((each) => import(each))));
            }""",
            addresses,
        )

    def run(self, function, given=None, language="en", blocklist=None):
        """Calls `function(given, exports, blocklist)`. The blocklist is the shipped one unless given."""
        loaded = load_language(language)
        hashes = hashed_blocklist(load_blocklist(loaded) if blocklist is None else blocklist).decode()
        return json.loads(
            self.page.evaluate(
                f"""async ([given, hashes, letters]) => JSON.stringify(await ({function})(
                    JSON.parse(given), maker, new maker.Blocklist(JSON.parse(hashes), letters)) ?? null)""",
                [json.dumps(given), hashes, loaded.alphabet.letters],
            )
        )

    def open(self, fragments, **options):
        """For each link, what it opens as, or the reason that it does not."""
        function = """(fragments, { openLink, LinkError }, blocklist) => fragments.map((fragment) => {
            try {
                return openLink(fragment, blocklist);
            } catch (error) {
                if (error instanceof LinkError) return error.reason;
                throw error;
            }
        })"""
        return self.run(function, fragments, **options)

    def make(self, drafts, **options):
        """For each form, as the page and its worker would: the problems, or the link and its puzzle."""
        function = """(drafts, exports, blocklist) => drafts.map((typed, seed) => {
            const { readDraft, GAMES, writeLink, openLink } = exports;
            const { job, problems, remarks } = readDraft(typed, blocklist);
            if (!job) return { problems, remarks };
            const { plan, problem } = GAMES[job.game].make({ ...job, seed }, blocklist);
            if (problem) return { problems: [{ say: problem }], remarks };
            return { problems, remarks, link: writeLink(plan), ...openLink(writeLink(plan), blocklist) };
        })"""
        return self.run(function, drafts, **options)


def draft(key, words, game="strands", size="usual", difficulty="medium", clue=""):
    text = words if isinstance(words, str) else "\n".join(words)
    return {"game": game, "size": size, "difficulty": difficulty, "clue": clue, "key": key, "words": text}
