import unittest

from tools.bindings import model
from tools.bindings.c import published

NUMBER = model.Real("double")


def api_with(names: list[str], is_fixed: bool = False, kind: model.Type = NUMBER) -> model.Api:
    fields = [model.Field(name, kind, "") for name in names]
    return model.Api(records={"Def": model.Record("Def", "", "topic", fields, is_fixed)})


def released(api: model.Api) -> published.Listing:
    return published.listing_of(published.lowering(api, {"structs": {}}))


class PublishedLayout(unittest.TestCase):
    def test_a_new_field_goes_last_in_c(self) -> None:
        old = released(api_with(["mass", "user_data"]))
        now = published.lowering(api_with(["mass", "charge", "user_data"]), old)
        self.assertEqual([member.name for member in now.members["Def"]], ["mass", "user_data", "charge"])
        self.assertEqual(published.breaks(now, old), [])

    def test_what_would_break_a_program_is_found(self) -> None:
        old = released(api_with(["mass"]))
        for api, culprit in (
            (api_with([]), "Def.mass"),
            (api_with(["mass"], kind=model.Flag("bool")), "Def.mass"),
            (api_with(["mass", "charge"], is_fixed=True), "Def.charge"),
        ):
            self.assertEqual(published.breaks(published.lowering(api, old), old), [culprit])
