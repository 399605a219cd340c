"""The `welkin` commands in the pages, and in the scenes' comments."""
import re
import shlex
import unittest
from typing import Iterator

from pages import NO_FILE, ROOT, Check, blocks, pages

# The program applies each --set in turn before it starts any work, so a last, wrong one ends it after all the rest.
STOP = "stop.here"
COMMAND = re.compile(r"^(?:\S*/)?welkin (.*)", re.MULTILINE)


def words_of(line: str) -> list[str]:
    """Up to a pipe, a redirection or a comment."""
    return shlex.split(re.split(r"\s(?:[|>&;]|2>)", line)[0], comments=True)


def command_lines() -> Iterator[tuple[str, list[str]]]:
    texts = [(block.place, block.code) for block in blocks("", "sh")]
    texts += [(f"scenes/{path.name}", re.sub(r"(?m)^# {2,}", "", path.read_text(encoding="utf-8")))
              for path in sorted((ROOT / "scenes").glob("*.yaml"))]
    for place, text in texts:
        for line in COMMAND.findall(text.replace("\\\n", " ")):
            yield place, words_of(line)


class CommandLines(Check):
    def setUp(self) -> None:
        super().setUp()
        self.helps: dict[str, set[str]] = {}

    def options_of(self, command: str) -> set[str]:
        if command not in self.helps:
            self.helps[command] = set(re.findall(r"--[a-z-]+", self.tool("WELKIN", command, "--help").stdout))
        return self.helps[command]

    def refusal(self, words: list[str]) -> str:
        options = self.options_of(words[0])
        stop = ["--set", STOP + "=1"] if "--set" in options else ["--backend", STOP] if "--backend" in options else []
        result = self.tool("WELKIN", *words, *stop)
        lacks_a_file_of_the_readers = NO_FILE.search(result.stderr) and "scenes/" not in result.stderr
        accepted = result.returncode == 1 and (STOP in result.stderr or lacks_a_file_of_the_readers)
        return "" if accepted or result.returncode == 0 else f"exit status {result.returncode}: {result.stderr}"

    def test_the_program_accepts_them(self) -> None:
        results = [(place, self.refusal(words)) for place, words in command_lines()]
        self.assert_no([f"{place}: {refusal}" for place, refusal in results if refusal], len(results))

    def test_the_weather_that_they_name_exists(self) -> None:
        """The program looks such a name up only after the last --set."""
        named = {(flag, name): place for place, words in command_lines() for flag, name in zip(words, words[1:])
                 if flag in ("--weather", "--climate", "--biome") and "." not in name}
        results = [(place, self.tool("WELKIN", "forecast", *option, "--for", "0s")) for option, place in named.items()]
        self.assert_no([f"{place}: {result.stderr}" for place, result in results if result.returncode], len(results))

    def test_those_within_a_sentence_have_only_their_commands_options(self) -> None:
        spans = [(place, span.split()) for page in pages() for place, span in page.spans()
                 if re.match(r"welkin [a-z]", span)]
        faults = [f"{place}: there is no command {words[1]}" for place, words in spans
                  if not self.tool("WELKIN", words[1], "--help").stdout]
        faults += [f"{place}: {words[1]} has no option {word}" for place, words in spans for word in words
                   if re.fullmatch(r"--[a-z-]+", word) and word not in {"--help", *self.options_of(words[1])}]
        self.assert_no(faults, len(spans))


if __name__ == "__main__":
    unittest.main()
