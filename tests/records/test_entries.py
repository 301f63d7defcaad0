import ruleatlas
from ruleatlas.records.sheets.entries import in_words


def test_what_is_wholly_concealed_is_left_out_of_an_actions_words():
    schemas = {each["type"]: each["params_schema"] for each in ruleatlas.describe("hearts")["actions"]}
    assert in_words({"cards": ["?", "?", "?"]}, schemas["pass_cards"], "NESW") == ""
    assert in_words({"cards": ["2C", "QS", "AH"]}, schemas["pass_cards"], "NESW") == "2C QS AH"
