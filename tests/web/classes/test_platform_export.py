from tests.fixtures.classes import WHOLE_ANSWER


def test_grades_download_as_canvas_and_moodle_import_them(room, client_for, make_user):
    title = room.assign().title
    room.roster("Student ID,Name\n0041,Student É\n")
    room.answer(room.join("Student É", student_number="0041"), WHOLE_ANSWER)
    room.join("Student Idle")

    def download(platform, user=room.teacher):
        return client_for(user).get(f"{room.url}/{platform}.csv")

    assert download("canvas").data.decode("utf-8-sig").splitlines() == [
        f"Student,ID,SIS User ID,SIS Login ID,Section,{title}",
        "Points Possible,,,,,100",
        "Student É,,0041,,,50.0",
    ]
    assert download("moodle").data.decode("utf-8-sig").splitlines() == [
        f"ID number,Full name,{title}",
        "0041,Student É,50.0",
    ]
    assert {download(each, make_user("instructor")).status_code for each in ("canvas", "moodle")} == {404}
    room.answer(room.join("Student Unknown"), WHOLE_ANSWER)
    page = download("moodle").text
    assert "need an id" in page and "Student Unknown" in page and "Student Idle" not in page
