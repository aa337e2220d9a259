"""The parts of a launch message that we use."""

import unicodedata
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field

from tutor.accounts.names import MAX_NAME_LENGTH, one_line
from tutor.lti.platforms import MAX_ID_LENGTH

SCORE_SCOPE = "https://purl.imsglobal.org/spec/lti-ags/scope/score"
CUSTOM_PARAMETER = "assignment"

_CORE = "https://purl.imsglobal.org/spec/lti/claim/"
_IN_CONTEXT = "http://purl.imsglobal.org/vocab/lis/v2/membership"
_TEST_USER = "http://purl.imsglobal.org/vocab/lti/system/person#TestUser"
_TEACHING = {"Instructor", "Administrator"}


def _label(text: str) -> str:
    """Cut a long name or title instead of refusing it, since the user cannot mend it here."""
    return one_line(unicodedata.normalize("NFC", text)[:MAX_NAME_LENGTH], "a name", required=False)


Id = Annotated[str, Field(min_length=1, max_length=MAX_ID_LENGTH, pattern=r"^[^\x00]*$")]
Label = Annotated[str, BeforeValidator(lambda text: text or ""), AfterValidator(_label)]


class Titled(BaseModel):
    id: Id
    title: Label = ""
    label: Label = ""


class Gradebook(BaseModel):
    scope: list[str] = []
    lineitem: Annotated[str, Field(pattern=r"^[^\x00]*$")] | None = None


class DeepLinking(BaseModel):
    deep_link_return_url: str
    title: Label = ""
    data: Any = None


class Claims(BaseModel):
    subject: Id = Field(alias="sub")
    name: Label = ""
    given_name: Label = ""
    family_name: Label = ""
    message_type: str = Field(alias=f"{_CORE}message_type")
    deployment_id: Id = Field(alias=f"{_CORE}deployment_id")
    roles: list[str] = Field(alias=f"{_CORE}roles")
    context: Titled = Field(alias=f"{_CORE}context")
    link: Titled | None = Field(None, alias=f"{_CORE}resource_link")
    # PHP writes an empty object as a list.
    custom: Annotated[dict[str, Any], BeforeValidator(lambda given: given or {})] = Field(
        {}, alias=f"{_CORE}custom"
    )
    gradebook: Gradebook | None = Field(None, alias="https://purl.imsglobal.org/spec/lti-ags/claim/endpoint")
    deep_linking: DeepLinking | None = Field(
        None, alias="https://purl.imsglobal.org/spec/lti-dl/claim/deep_linking_settings"
    )

    @property
    def full_name(self) -> str:
        return self.name or _label(f"{self.given_name} {self.family_name}")

    @property
    def teaches(self) -> bool:
        return not _TEACHING.isdisjoint(self._context_roles)

    @property
    def learns(self) -> bool:
        return "Learner" in self._context_roles

    @property
    def is_test_user(self) -> bool:
        """Tell whether the platform made this user up, as Canvas does for Student View."""
        return _TEST_USER in self.roles

    @property
    def wants_new_link(self) -> bool:
        return self.message_type == "LtiDeepLinkingRequest"

    @property
    def placement_token(self) -> str:
        return _label(str(self.custom.get(CUSTOM_PARAMETER) or ""))

    @property
    def line_item(self) -> str | None:
        """This is the address of the link's gradebook column, if we may write to it."""
        return self.gradebook.lineitem if self.gradebook and SCORE_SCOPE in self.gradebook.scope else None

    @property
    def _context_roles(self) -> set[str]:
        """These are the user's roles in this course, without those in the school or the system.

        A role is written `…/membership#Learner`, `…/membership/Instructor#TeachingAssistant` or `Learner`.
        """
        roles = {
            role.removeprefix(_IN_CONTEXT)[1:] if role.startswith(_IN_CONTEXT) else role
            for role in self.roles
        }
        if "Learner" in roles:
            # Open edX calls a student who moderates its forum a teaching assistant.
            roles.discard("Instructor#TeachingAssistant")
        return {role.partition("#")[0] for role in roles}
