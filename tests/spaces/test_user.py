import hashlib
import pickle
import re

import pytest

import feinsum as fe
from feinsum.errors import ArgumentError, ArgumentTypeError, IllegalScheduleError
from feinsum.spaces.user import load_spaces
from feinsum.spaces.user.interface import Roles
from feinsum.tuning.users import open_users_spaces
from own_spaces import LEGAL_LINE, TRANSFORM_LINE, write_space
from programs import CASES
from running import H100, make_einsum
from toy_spaces import PRODUCT, SIZES


def opened(path, expr=PRODUCT):
    return open_users_spaces(load_spaces(path), expr, SIZES, H100)


def test_roles():
    roles = Roles.of(make_einsum("bre,bij,bej->bei", "J D u, J D v", b=2, r=3, i=4, j=5))
    assert (roles.output, roles.summed) == (("b", "e", "i"), ("r", "j"))
    assert (roles.batch, roles.element, roles.arrays["v"]) == (("b",), "e", ("b", "e", "j"))


def test_a_space_is_named_by_path_class_and_hash(tmp_path, monkeypatch):
    path = write_space(tmp_path / "mine.py")
    monkeypatch.chdir(tmp_path)
    [kind] = load_spaces([path, "mine.py"])
    assert kind.name == f"{path}:Tiles@{hashlib.sha256(path.read_bytes()).hexdigest()[:16]}"
    assert load_spaces(write_space(path, last="# changed"))[0].name != kind.name


def test_a_space_travels_with_its_text(tmp_path):
    path = write_space(tmp_path / "mine.py")
    pickled = pickle.dumps(load_spaces(path))
    path.unlink()
    [space] = open_users_spaces(pickle.loads(pickled), PRODUCT, SIZES, H100)
    assert space.generate({"tile": 8}).recipe.launches[0].threads == 8


def test_a_file_offers_its_public_complete_classes(tmp_path):
    more = "class _Base(Tiles): pass\nclass Other(_Base): pass\nAlias = Other"
    kinds = load_spaces(write_space(tmp_path / "mine.py", last=more))
    assert [kind.class_name for kind in kinds] == ["Tiles", "Other"]
    assert load_spaces(kinds[1].definition()) == kinds[1:]


def test_the_first_choices_go_first_and_constraints_hold(tmp_path):
    parameters = '{"tile": (16, 4, 8), "flag": [True, False], "word": iter("ab")}'
    path = write_space(tmp_path / "mine.py", parameters=parameters, legal='params["tile"] != 4')
    [space] = opened(path)
    assert space.parameters()["tile"] == (4, 8, 16)
    first, *others = space.starting_points()
    assert first == {"tile": 16, "flag": True, "word": "a"}
    assert {point["tile"] for point in others} == {8, 16}
    with pytest.raises(IllegalScheduleError, match="is_legal"):
        space.assess({"tile": 4})


def test_it_takes_no_part_without_a_legal_point_or_for_a_program(tmp_path):
    assert opened(write_space(tmp_path / "none.py", legal="False")) == []
    assert opened(write_space(tmp_path / "mine.py"), CASES["softmax"].program) == []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x = 1\ndef f(:", ":2: SyntaxError: "),
        ("\n\nimport absent_module", ":3: ModuleNotFoundError: No module named 'absent_module'"),
        ("raise SystemExit(3)", ":1: SystemExit: 3"),
        ("\0", "null bytes"),
        ("from feinsum import TransformSpace", " has no space: define a subclass"),
        ("import feinsum\nclass A(feinsum.TransformSpace): pass", "A must define parameters and"),
        ("import feinsum\nfeinsum.tune(None, spaces=__file__)", "belongs under `if __name__"),
    ],
)
def test_a_bad_file_says_what_and_where(tmp_path, text, message):
    (path := tmp_path / "bad.py").write_text(text)
    with pytest.raises(ArgumentError, match=f"^{re.escape(str(path))}.*{message}"):
        load_spaces(path)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"parameters": "[1, 2]"}, "Tiles.parameters must map names to choices"),
        ({"parameters": '{"tile": []}'}, "must give 'tile' 1 to 10,000 choices"),
        ({"parameters": '{"tile": 4}'}, "must give 'tile' 1 to 10,000 choices, not 4"),
        ({"parameters": '{"tile": [0.5]}'}, "the choice 0.5, not a whole number"),
        ({"legal": 'params["tlie"]'}, f"bad.py:{LEGAL_LINE}: KeyError: 'tlie'"),
        ({"first": "lp.split_iname(t_unit, 'e', 2)"}, f"bad.py:{TRANSFORM_LINE}: .*'e'"),
        ({"first": "return None"}, "must return a loopy TranslationUnit, not NoneType"),
    ],
)
def test_a_bad_method_says_what_and_where(tmp_path, change, message):
    path = write_space(tmp_path / "bad.py", **change)
    with pytest.raises(ArgumentError, match=message):
        opened(path)[0].generate({})


def test_what_is_no_space_is_refused(tmp_path):
    class Local(fe.TransformSpace):
        pass

    with pytest.raises(ArgumentError, match=r"cannot read the space file .*No such file"):
        load_spaces(tmp_path / "absent.py")
    with pytest.raises(ArgumentTypeError, match="not 3"):
        load_spaces([3])
    with pytest.raises(ArgumentError, match="top level of a file"):
        load_spaces(Local)
