import pytest

from tests.readers.html.pages import markdown


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ('Name:<input value="Al Li">', "Name: Al Li"),
        ("<select><option>Free<optgroup><option selected>Gold</select>", "Gold"),
        ("<select multiple><option selected>a<option>b<option selected>c</select>", "a, c"),
        ("<select><option>First<option>Second</select>", "First"),
        ("Plan: <select><option value=''>Choose<option>Gold</select>", "Plan:"),
        ("<textarea>one\ntwo</textarea>", "one  \ntwo"),
        ("<input type=radio>Yes<input type=radio checked>No", "☐ Yes ☒ No"),
        ("Key: <input type=password value=secret><input placeholder=hint>", "Key:"),
        ("<input type=checkbox class=menu-toggle><label>Menu</label>", "Menu"),
        ("<form><input type=checkbox class=big checked>Agree</form>", "☒ Agree"),
    ],
)
def test_a_field_gives_the_value_that_it_shows(html, expected):
    assert markdown(html) == expected
