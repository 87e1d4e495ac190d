"""Users' files for `e,e->e`, written where no worker could import them."""

_SPACE = """\
import loopy as lp
import feinsum as fe


class {name}(fe.TransformSpace):
    def parameters(self):
        return {parameters}

    def is_legal(self, params):
        return {legal}

    def transform(self, t_unit, params):
        {first}
        [index] = self.roles.output
        return lp.split_iname(t_unit, index, params["tile"], outer_tag="g.0", inner_tag="l.0")
"""
LEGAL_LINE, TRANSFORM_LINE = 10, 13
WRONG = "t_unit = lp.fix_parameters(t_unit, N0=64)"


def write_space(
    path, name="Tiles", parameters='{"tile": [16, 4, 8]}', legal="True", first="pass", last=""
):
    path.write_text(
        _SPACE.format(name=name, parameters=parameters, legal=legal, first=first) + last
    )
    return path
