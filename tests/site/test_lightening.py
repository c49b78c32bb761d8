import pytest

from puzzles.rendering.lightening import lightened


@pytest.mark.parametrize(
    ("code", "suffix", "light"),
    [
        ('// why\n/**\n * more\n */\nif (a) {\n  b("c, d", e);\n}\n', ".js", 'if(a){b("c, d",e);}\n'),
        ("a = 1; // so, then,\nb = 2\n", ".js", "a=1;// so, then,\nb=2\n"),
        ("f(/a, b/, `c = ${d ? `e, f` : ''}`)\n", ".js", "f(/a, b/, `c = ${d ? `e, f` : ''}`)\n"),
        ('f("a \\" = ", b)\n', ".js", 'f("a \\" = ", b)\n'),
        (
            '/* x */\na :is(b, c) { content: "; }"; top: calc(1px + 2em); }\n',
            ".css",
            'a :is(b,c){content:"; }";top:calc(1px + 2em)}\n',
        ),
    ],
)
def test_only_comments_and_spare_space_go(code, suffix, light):
    assert lightened(code, suffix) == light


@pytest.mark.parametrize("code", ["a = `\n  // b\n`;", 'a = "b\\\n  c";', "/*! MIT */\n  a = 1;"])
def test_a_file_with_a_licence_or_a_string_of_several_lines_is_left_whole(code):
    assert lightened(code, ".js") == code
