from django.contrib.auth.views import LogoutView
from django.urls import path

from config.accounts.views import members, own_account, signing_in

app_name = "accounts"
urlpatterns = [
    path("sign-in/", signing_in.SignIn.as_view(), name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("invitation/<slug:key>/", signing_in.accept_invitation, name="invitation"),
    path("settings/", own_account.overview, name="settings"),
    path("settings/password/", own_account.change_password, name="password"),
    path("settings/tokens/", own_account.token_list, name="tokens"),
    path("settings/tokens/<int:token_id>/revoke/", own_account.revoke_token, name="revoke-token"),
    path("settings/my-data/", own_account.own_data, name="my-data"),
    path("settings/my-data/export/", own_account.export_own_data, name="export"),
    path("settings/members/", members.member_list, name="members"),
    path("settings/members/<int:member_id>/reset/", members.reset_password, name="reset-password"),
    path("settings/members/<int:member_id>/remove/", members.remove_member, name="remove-member"),
    path("settings/invitations/<int:invitation_id>/withdraw/", members.withdraw_invitation, name="withdraw"),
]
