// Tells Foundry's types about the module's settings.
interface SettingConfig {
  "dicecup.address": string;
  "dicecup.token": string;
  "dicecup.who": string;
  "dicecup.colours": string;
  "dicecup.chat": boolean;
}
