"""Reading class lists."""

import io
import zipfile

import pytest

from wuzi.protocol.clubs import ListOptions
from wuzi.services.clubs.class_list.reading import read_class_list

PUPILS = [("ada", "Ada Lovelace"), ("007", "张三"), ("cy", "")]
CLEAN = "name,real name\nada,Ada Lovelace\n007,张三\ncy,\n"
TABS = CLEAN.replace(",", "\t")


def read(data, **options):
    return read_class_list(data if isinstance(data, bytes) else data.encode(), ListOptions(**options))


def pupils(data, **options):
    found = read(data, **options)
    assert found.problems == []
    return [(row.name, row.real_name) for row in found.items]


def problems(data, **options):
    return [(each.key, *each.values.values()) for each in read(data, **options).problems]


@pytest.mark.parametrize(
    "data",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("\n", "\r"),
        TABS.encode("utf-16"),
        TABS.encode("utf-16-le"),
        CLEAN.replace("name,real name", "用户名,姓名").encode("gbk"),
        CLEAN.replace("name,real name", "姓名,真实姓名").encode("gb18030"),
        "sep=;\r\n" + CLEAN.replace(",", ";"),
        " Name , REAL_NAME \n\nada\xa0,\xa0Ada\xa0Lovelace\n,\n'007,张三\u200b\nｃｙ\n\n",
        '"name";"real name"\n"ada" ; "Ada\nLovelace"\n="007";"张三"\n"cy";""',
        "Class 3B,,\n,,\n,Real name (optional),Username\n,Ada Lovelace,ada\n,张三,007\n,,cy",
        "no.,name,login,remark\n1,Ada Lovelace,ada,late; twice\n2,张三,007\n3,,cy",
        "username,last name,first name\nada,Lovelace,Ada\n007,张三,\ncy",
        "Username,Name,Surname\nada,Ada,Lovelace\n007,张三,\ncy",
        CLEAN.replace("cy,", "name,real name\ncy"),
        "ada\tAda Lovelace\n007\t张三\ncy",
        "1\tada\tAda Lovelace\n2\t007\t张三\n3\tcy",
        "1. ada,Ada Lovelace\n2) 007,张三\n3、cy",
        "ada，Ada Lovelace\n007，张三\ncy",
    ],
    ids=range(19),
)
def test_a_list_is_the_same_however_it_was_saved_or_pasted(data):
    assert pupils(data) == PUPILS


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1250", ["Łukasz Wróbel", "Małgorzata Żak"]),
        ("cp1251", ["Иван Петров", "Ольга Сидорова"]),
        ("cp1252", ["René O’Brien", "Lovelace, Ada"]),
        ("cp932", ["田中太郎", "鈴木花子"]),
        ("cp950", ["陳小明", "林怡君"]),
        ("gbk", ["Ada Lovelace", "张三"]),
    ],
)
def test_windows_code_pages_are_recognized_and_only_the_chinese_ones_are_taken_on_trust(encoding, names):
    data = "name;real name\r\nada;{}\r\nbo;{}\r\n".format(*names).encode(encoding)
    assert [row.real_name for row in read(data).items] == names
    assert problems(data) == ([] if encoding in ("cp950", "gbk") else [("which_encoding",)])


@pytest.mark.parametrize(
    ("data", "option", "answer", "first"),
    [
        ("张三,zs01\n李四,ls02", "columns", "real_name,name", ("zs01", "张三")),
        ("ada,bob", "columns", "name,real_name", ("ada", "bob")),
        ("学号,姓名\n2401,张三", "columns", "name,real_name", ("2401", "张三")),
        ("姓名\n张三", "columns", "real_name", ("", "张三")),
        ("张三\n欧阳娜娜\nAda", "columns", "real_name", ("", "张三")),
        ("name;real name\nwf;王芳\nzl;赵磊".encode("gbk"), "encoding", "gbk", ("wf", "王芳")),
        ("1\t王小明\n2\t李小红", "columns", "real_name", ("", "王小明")),
        ("1.王小明\n2.李小红", "columns", "real_name", ("", "王小明")),
        ("ada;Lovelace, Ada\nbo;Peep, Bo", "separator", "semicolon", ("ada", "Lovelace, Ada")),
        ("name;real name\njo;José Muñoz".encode("cp1252"), "encoding", "windows-1252", ("jo", "José Muñoz")),
    ],
)
def test_a_list_that_could_be_read_two_ways_says_so_until_it_is_told(data, option, answer, first):
    assert (f"which_{option}",) in problems(data)
    assert pupils(data, **{option: answer})[0] == first


def test_only_numbering_is_left_out():
    assert pupils("1.ada\n2.bo") == [("1.ada", ""), ("2.bo", "")]
    assert pupils("01,Ada Lovelace") == [("01", "Ada Lovelace")]
    assert problems("1,王小明", columns="name,real_name") == [("name_length", 1, 2, 32)]


def test_each_bad_row_is_named_with_its_cause():
    rows = [
        "ada",
        "",
        ",Bo Peep",
        "x",
        "Ada Lovelace",
        "Guest-1",
        "ADA",
        "cy,Young, Cy",
        "di,??",
        "ed," + "e" * 101,
    ]
    assert problems("\n".join(["name,real name", *rows])) == [
        ("no_name", 4),
        ("name_length", 5, 2, 32),
        ("name_characters", 6),
        ("name_reserved", 7),
        ("name_repeated", 8, 2),
        ("extra_cells", 9),
        ("garbled", 10),
        ("real_name_length", 11, 100),
    ]


def test_a_list_that_cannot_be_read_says_why():
    workbook = io.BytesIO()
    with zipfile.ZipFile(workbook, "w") as archive:
        archive.writestr("xl/workbook.xml", "")
    for data, expected in [
        ("", ("empty",)),
        ("name\r\n,\r\n", ("empty",)),
        (workbook.getvalue(), ("not_text",)),
        ("\n".join(f"p{number}" for number in range(201)), ("too_many_rows", 200)),
        ("ab\n" * 40_000, ("too_many_rows", 200)),
        ("real name\nAda Lovelace", ("no_name_column",)),
        ("Name,Surname\nAda,Lovelace", ("no_name_column",)),
        ("name,Name\nada,bo", ("repeated_column", 1)),
        ('name,real name\nada,"Ada\nbo,Bo\ncy,"Cy', ("bad_quotes", 2)),
        ("ada\nlogin\nbo", ("rows_above_header", 2)),
    ]:
        assert problems(data) == [expected]
    assert problems("ada", encoding="rot13") == [("unknown_encoding",)]
