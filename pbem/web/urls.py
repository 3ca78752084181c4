from django.urls import path

from pbem.web import account, history, lobby, mail_links, mailbox, pages, seat, signing_in

urlpatterns = [
    path("", lobby.home, name="home"),
    path("rules/<slug:slug>/", pages.rules, name="rules"),
    path("rules/<slug:slug>/components/", pages.components, name="components"),
    path("signin/", signing_in.ask_for_link, name="sign-in"),
    path("signin/<slug:token>/", signing_in.use_link, name="sign-in-link"),
    path("signout/", signing_in.sign_out, name="sign-out"),
    path("new/<slug:slug>/", lobby.new_game, name="new-game"),
    path("practice/<slug:slug>/", lobby.practice, name="practice"),
    path("tables/", lobby.act_on_table, name="table-act"),
    path("games/<int:number>/", history.watch, name="watch"),
    path("site.js", pages.script, name="script"),
    path("site.css", pages.styles, name="styles"),
    path("icon.svg", pages.icon, name="icon"),
    path("play/<slug:token>/", seat.seat_page, name="seat"),
    path("play/<slug:token>/history/", history.seat_history, name="history"),
    path("play/<slug:token>/mail/", seat.turn_mail_on, name="seat-mail"),
    path("play/<slug:token>/settings/", seat.mail_settings_link, name="seat-settings"),
    path("play/<slug:token>/record.json", seat.record, name="record"),
    path("settings/", account.settings_page, name="settings"),
    path("calendar/<slug:token>.ics", account.calendar, name="calendar"),
    path("confirm/<slug:token>/", mail_links.confirm, name="confirm"),
    path("unsubscribe/<slug:token>/", mail_links.unsubscribe, name="unsubscribe"),
    path("picture/<slug:token>.png", mail_links.picture, name="picture"),
    path("mailbox/", mailbox.mailbox, name="mailbox"),
    path("mailbox/practice/<slug:slug>/", mailbox.practice, name="mailbox-practice"),
    path("mailbox/<int:number>/", mailbox.mailbox, name="mailbox-mail"),
    path("mailbox/<int:number>/body/", mailbox.body, name="mailbox-body"),
    path("mailbox/<int:number>/reply/", mailbox.reply, name="mailbox-reply"),
]
