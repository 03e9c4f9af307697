from tabdown.intake.safe_xml import DEEPEST_ELEMENT, TALLEST_KEPT, parse_xml


def test_a_deep_tree_is_flattened_with_its_text_in_order():
    numbers = range(3000)
    xml = "<r>" + "".join(f"<a>{n} " for n in numbers) + "".join(f"</a>-{n} " for n in numbers)
    root = parse_xml(f"{xml}</r>".encode())
    assert "".join(root.itertext()).split() == [*map(str, numbers), *(f"-{n}" for n in numbers)]
    level = [root]
    for _ in range(DEEPEST_ELEMENT + TALLEST_KEPT + 1):
        level = [child for element in level for child in element]
    assert level == []
